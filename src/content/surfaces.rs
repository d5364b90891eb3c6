//! Reads a picture as a collision map, giving each soft edge to one of the surfaces it lies between.

use glam::{IVec2, Vec3};
use image::DynamicImage;
use rayon::prelude::*;
use sim::{Map, Surface};

use super::colours::{Legend, Rgba};

/// The widest blur, in pixels, that counts as an edge.
const WIDEST_EDGE: i32 = 8;

pub fn read(image: DynamicImage, legend: &Legend) -> Map {
    let size = IVec2::new(image.width() as i32, image.height() as i32);
    match image {
        DynamicImage::ImageRgb8(image) => Picture::<3> { pixels: image.as_chunks().0, size }.surfaces(legend),
        image => Picture::<4> { pixels: image.into_rgba8().as_chunks().0, size }.surfaces(legend),
    }
}

/// With 3 or 4 channels, so that the commonest pictures are read without a copy.
struct Picture<'a, const CHANNELS: usize> {
    pixels: &'a [[u8; CHANNELS]],
    size: IVec2,
}

impl<const CHANNELS: usize> Picture<'_, CHANNELS> {
    fn surfaces(&self, legend: &Legend) -> Map {
        let width = self.size.x as usize;
        let mut map = Map::filled(self.size, Surface::Grass);
        map.values_mut().par_chunks_mut(width).zip(self.pixels.par_chunks(width)).for_each(
            |(mut row, pixels)| {
                for run in pixels.chunk_by(|a, b| a == b) {
                    let painted;
                    (painted, row) = row.split_at_mut(run.len());
                    painted.fill(legend.meaning(rgba(run[0])));
                }
            },
        );
        let mended: Vec<Vec<_>> =
            (1..self.size.y).into_par_iter().map(|y| self.soft_edges(&map, y)).collect();
        mended.into_iter().flatten().for_each(|(at, surface)| map[at] = surface);
        map
    }

    /// Corrections for the runs that begin on row `y`, across it or down from it.
    fn soft_edges(&self, map: &Map, y: i32) -> Vec<(IVec2, Surface)> {
        let (row, above) = (map.row(y), map.row(y - 1));
        let mut mended = Vec::new();
        for (step, before) in [(IVec2::X, row), (IVec2::Y, &above[1..])] {
            const RUN: usize = 32;
            for (start, (these, before)) in
                (1..).step_by(RUN).zip(row[1..].chunks(RUN).zip(before.chunks(RUN)))
            {
                let differs = || these.iter().zip(before).map(|(this, before)| this != before);
                // Without a branch, the usual run of one surface is passed over a vector at a time.
                if differs().fold(false, |any, differs| any | differs) {
                    for (x, _) in (start..).zip(differs()).filter(|&(_, differs)| differs) {
                        self.mend_run(map, IVec2::new(x, y), step, &mut mended);
                    }
                }
            }
        }
        mended
    }

    /// A short run of one surface is only an edge if its colours fade from one neighbour to the other.
    fn mend_run(&self, map: &Map, first: IVec2, step: IVec2, mended: &mut Vec<(IVec2, Surface)>) {
        let surface = map[first];
        let length = (0..=WIDEST_EDGE)
            .take_while(|&along| map.get(first + step * along) == Some(surface))
            .count() as i32;
        let last = first + step * (length - 1);
        if length > WIDEST_EDGE || map.get(last + step).is_none() {
            return;
        }
        let (from, to) = (self.end_of_fade(first, -step), self.end_of_fade(last, step));
        let fade = self.colour(to) - self.colour(from);
        if map[from] == surface || map[to] == surface || fade.length() < 40.0 {
            return;
        }
        let run = (0..length).map(|along| first + step * along);
        let part = |at: IVec2| (self.colour(at) - self.colour(from)).dot(fade) / fade.length_squared();
        // Programs that blend in linear light stray some way from the straight line.
        let is_on_fade = |at: IVec2| {
            (0.0..=1.0).contains(&part(at))
                && (self.colour(from) + fade * part(at)).distance(self.colour(at)) < 0.16 * fade.length()
        };
        let is_flat = length > 2 && self.colour(first).distance(self.colour(last)) < 6.0;
        if !is_flat && run.clone().all(is_on_fade) {
            mended.extend(run.map(|at| (at, map[if part(at) < 0.5 { from } else { to }])));
        }
    }

    /// Steps out from a run's end for as long as the colour keeps changing the same way.
    fn end_of_fade(&self, end: IVec2, step: IVec2) -> IVec2 {
        let onwards = (self.colour(end + step) - self.colour(end)).normalize_or_zero();
        let mut at = end + step;
        for _ in 0..WIDEST_EDGE {
            let next = (at + step).clamp(IVec2::ZERO, self.size - 1);
            let change = self.colour(next) - self.colour(at);
            if change.dot(onwards) < 3.0_f32.max(0.8 * change.length()) {
                break;
            }
            at = next;
        }
        at
    }

    /// As it would look on white paper.
    fn colour(&self, at: IVec2) -> Vec3 {
        let [red, green, blue, alpha] =
            rgba(self.pixels[(at.y * self.size.x + at.x) as usize]).map(f32::from);
        Vec3::splat(255.0).lerp(Vec3::new(red, green, blue), alpha / 255.0)
    }
}

fn rgba<const CHANNELS: usize>(pixel: [u8; CHANNELS]) -> Rgba {
    [pixel[0], pixel[1], pixel[2], pixel.get(3).copied().unwrap_or(255)]
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    fn surfaces_of(row: &[[u8; 3]]) -> Vec<Surface> {
        let image = RgbImage::from_fn(row.len() as u32, 3, |x, _| Rgb(row[x as usize]));
        read(image.into(), &Legend::default()).row(1).to_vec()
    }

    #[test]
    fn a_soft_edge_belongs_to_one_of_its_two_sides() {
        let colours = Surface::ALL.map(|surface| (surface.rgb(), surface));
        let colours: Vec<_> = colours.into_iter().chain([([255; 3], Surface::Grass)]).collect();
        for &(left, left_surface) in &colours {
            for &(right, right_surface) in colours.iter().filter(|(_, surface)| *surface != left_surface) {
                for blur in [2, 3, 5] {
                    let mix = |x: i32, a: u8, b: u8| {
                        (i32::from(a) + (i32::from(b) - i32::from(a)) * (x - 12).clamp(0, blur) / blur) as u8
                    };
                    let row: Vec<_> =
                        (0..30).map(|x| std::array::from_fn(|i| mix(x, left[i], right[i]))).collect();
                    let read = surfaces_of(&row);
                    assert!(
                        read.iter().all(|surface| [left_surface, right_surface].contains(surface)),
                        "{read:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn thin_crisp_lines_are_kept() {
        let row = [
            [255; 3],
            [0; 3],
            [128; 3],
            [128; 3],
            [128; 3],
            [255; 3],
            [255, 0, 0],
            [128; 3],
            [0; 3],
            [128; 3],
        ];
        use Surface::*;
        assert_eq!(surfaces_of(&row), [Grass, Wall, Road, Road, Road, Grass, Start, Road, Wall, Road]);
    }
}
