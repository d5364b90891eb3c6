//! The logo drops in, for the second that the first track takes to load.

use blit::DrawList;
use engine::Context;

use super::{Next, Screen, Shared, Title, chrome};

const SECONDS: f32 = 1.0;
const RESTING_TOP: f32 = 146.0;

#[derive(Default)]
pub struct Splash {
    seconds: f32,
}

impl Screen for Splash {
    fn update(&mut self, _: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        if self.seconds >= SECONDS || context.input.has_press() {
            Next::go(|_| Title::new())
        } else {
            Next::Stay
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::cloth(list, self.seconds, 255);
        chrome::logo(list, |letter| {
            // One after another, each with a bounce that dies away.
            let age = (self.seconds + 0.06 - letter as f32 * 0.04).max(0.0);
            RESTING_TOP - 220.0 * (-9.0 * age).exp() * (11.0 * age).cos().abs()
        });
    }

    fn is_busy(&self) -> bool {
        true
    }
}
