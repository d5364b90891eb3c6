//! An echo that bounces from left to right, duller each time.

const FEEDBACK: f32 = 0.55;
const BRIGHTNESS: f32 = 0.45;

pub(crate) struct Echo {
    line: Vec<[f32; 2]>,
    at: usize,
    dulled: f32,
}

impl Echo {
    pub fn new(delay_samples: usize) -> Self {
        Self { line: vec![[0.0; 2]; delay_samples.max(1)], at: 0, dulled: 0.0 }
    }

    pub fn reflect(&mut self, sample: f32) -> [f32; 2] {
        let [left, right] = self.line[self.at];
        // The offset keeps a silent line out of the slow subnormal numbers.
        self.dulled += BRIGHTNESS * (sample + FEEDBACK * right - self.dulled) + 1e-12;
        self.line[self.at] = [self.dulled, FEEDBACK * left];
        self.at = if self.at + 1 < self.line.len() { self.at + 1 } else { 0 };
        [left, right]
    }
}
