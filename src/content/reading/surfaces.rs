//! Reads a picture by the palette.

use std::collections::BTreeMap;

use glam::IVec2;
use sim::{Map, Surface};

use super::colours::Legend;
use super::regions::{MOST_RUNS, Runs};
use super::{edges, fences, slivers};
use crate::content::pixels::{Pixels, Rgba};

/// A colour that means nothing is worth a warning when it covers this share of the picture.
const LARGE_SHARE: f32 = 0.002;

/// An area of a colour that means nothing. It is read as grass.
pub struct Strange {
    pub rgb: [u8; 3],
    pub at: IVec2,
}

pub fn read(pixels: &Pixels, legend: &Legend) -> Result<Map, String> {
    let runs = |map: &Map| {
        let too_busy = || {
            format!(
                "it looks like a photograph or noise: its colour changes over {MOST_RUNS} times along its rows"
            )
        };
        Runs::new(map, |surface| surface as u8).ok_or_else(too_busy)
    };
    let surface = |meaning: Option<Surface>| meaning.unwrap_or(Surface::Grass);
    let exactly = |rgba: Rgba| {
        let surface = legend.meaning(rgba)?;
        (rgba[3] == 0 || (rgba[3] == 255 && rgba[..3] == surface.rgb())).then_some(surface)
    };
    // A picture in nothing but the palette's own colours has no soft edges.
    if let Some(map) = pixels.try_map(exactly) {
        return if map.values().len() <= MOST_RUNS { Ok(map) } else { runs(&map).map(|_| map) };
    }
    let meanings = pixels.map(|rgba| legend.meaning(rgba));
    let mut map = meanings.map(surface);
    runs(&map)?;
    // An area of a colour that means nothing is grass, but a thin band of one is two others mixing.
    let has_meaning = |at: IVec2| meanings.get(at).flatten().is_some();
    let is_thin = |at: &IVec2| {
        [IVec2::X, IVec2::Y]
            .into_iter()
            .any(|step| has_meaning(at + step * slivers::REACH) && has_meaning(at - step * slivers::REACH))
    };
    let mut mixtures = meanings.find(|meaning| meaning.is_none());
    mixtures.retain(is_thin);
    slivers::absorb(&mut map, pixels, mixtures, has_meaning);
    drop(meanings);
    fences::restore(&mut map, pixels);
    edges::mend(&mut map, pixels);
    let runs = runs(&map)?;
    slivers::remove(&mut map, pixels, &runs);
    Ok(map)
}

pub fn strange(pixels: &Pixels, legend: &Legend) -> Option<Strange> {
    let (mut places, mut samples) = (BTreeMap::<_, Vec<IVec2>>::new(), 0);
    for at in pixels.samples(120) {
        samples += 1;
        // A soft edge passes through strange colours, but does not stay at one.
        let is_level = || pixels.colour(at - 2).distance(pixels.colour(at + 2)) < 16.0;
        if legend.meaning(pixels.rgba(at)).is_none() && is_level() {
            places.entry(pixels.rgba(at).map(|channel| channel / 32)).or_default().push(at);
        }
    }
    let largest = places
        .into_values()
        .max_by_key(Vec::len)
        .filter(|places| places.len() as f32 > LARGE_SHARE * samples as f32)?;
    let middle = largest.iter().sum::<IVec2>() / largest.len() as i32;
    let at = largest.into_iter().min_by_key(|at| at.distance_squared(middle))?;
    let [red, green, blue, _] = pixels.rgba(at);
    Some(Strange { rgb: [red, green, blue], at })
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, Rgb, RgbImage};

    use super::*;

    fn surfaces_of(row: &[[u8; 3]]) -> Vec<Surface> {
        let image = RgbImage::from_fn(row.len() as u32, 20, |x, _| Rgb(row[x as usize]));
        read(&DynamicImage::from(image).into(), &Legend::default()).unwrap().row(10).to_vec()
    }

    #[test]
    fn a_soft_edge_belongs_to_one_of_its_two_sides() {
        let colours = Surface::ALL.map(|surface| (surface.rgb(), surface));
        let colours: Vec<_> = colours.into_iter().chain([([255; 3], Surface::Grass)]).collect();
        for &(left, left_surface) in &colours {
            for &(right, right_surface) in colours.iter().filter(|(_, surface)| *surface != left_surface) {
                for blur in [2, 3, 5, 12] {
                    let mix = |x: i32, a: u8, b: u8| {
                        (i32::from(a) + (i32::from(b) - i32::from(a)) * (x - 20).clamp(0, blur) / blur) as u8
                    };
                    let row: Vec<_> =
                        (0..52).map(|x| std::array::from_fn(|i| mix(x, left[i], right[i]))).collect();
                    // One pixel of exact orange between exact red and yellow cannot be told from paint.
                    if blur == 2
                        && [left, row[21], right]
                            .iter()
                            .all(|&rgb| Surface::ALL.iter().any(|surface| surface.rgb() == rgb))
                    {
                        continue;
                    }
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
        use Surface::*;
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
        assert_eq!(surfaces_of(&row), [Grass, Wall, Road, Road, Road, Grass, Start, Road, Wall, Road]);
    }

    #[test]
    fn a_picture_in_palette_colours_is_read_pixel_for_pixel() {
        for (left, middle, right) in Surface::ALL
            .into_iter()
            .flat_map(|a| Surface::ALL.into_iter().flat_map(move |b| Surface::ALL.map(|c| (a, b, c))))
        {
            for width in [1, 2, 3] {
                let row = [vec![left; 6], vec![middle; width], vec![right; 6]].concat();
                assert_eq!(surfaces_of(&row.iter().map(|surface| surface.rgb()).collect::<Vec<_>>()), row);
            }
        }
    }

    #[test]
    fn a_black_line_smoothed_over_two_pixels_is_still_a_wall() {
        for ground in [[255; 3], Surface::Road.rgb(), Surface::Grass.rgb()] {
            for cover in [50, 60, 75, 90] {
                let dimmed = |percent: u32| ground.map(|channel| (u32::from(channel) * percent / 100) as u8);
                let read = surfaces_of(
                    &[[ground; 6].as_slice(), &[dimmed(100 - cover), dimmed(cover)], &[ground; 6]].concat(),
                );
                assert!(
                    read[6] == Surface::Wall
                        && read.iter().all(|&surface| surface == Surface::Wall || surface == read[0]),
                    "{read:?}"
                );
            }
        }
    }
}
