//! The chase view's backdrops: a row for each parallax layer, back to front, repeating sideways.
//!
//! A source lists each layer's shapes in the order they are painted. Heights count up from the bottom
//! line, and lists of colours run from dark to light unless they say otherwise.

mod air;
mod canvas;
mod land;

use std::collections::BTreeMap;

use glam::IVec2;
use serde::Deserialize;

use self::canvas::{Canvas, SIZE};
use crate::{Layout, Palette, Sheet, grid};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    layers: Vec<Layer>,
    /// Text grids by name, written as sprites are.
    #[serde(default)]
    stamps: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    shapes: Vec<Shape>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Shape {
    Bands(air::Bands),
    Mist(air::Mist),
    Glow(air::Glow),
    Beams(air::Beams),
    Aurora(air::Aurora),
    Specks(air::Specks),
    Clouds(air::Clouds),
    Ridge(land::Ridge),
    Streams(land::Streams),
    Skyline(land::Skyline),
    Stamps(land::Stamps),
    Woods(land::Woods),
}

pub(crate) fn sheet(text: &str, palette: &Palette) -> Result<Sheet, String> {
    let source: Source = toml::from_str(text).map_err(|error| error.to_string())?;
    let stamp = |name: &str| {
        let grid = source.stamps.get(name).ok_or(format!("there is no stamp called {name}"))?;
        grid::sheet(grid, palette).map_err(|cause| format!("stamp {name}: {cause}"))
    };
    let paint = |layer: &Layer| {
        let mut canvas = Canvas::new(palette);
        for shape in &layer.shapes {
            match shape {
                Shape::Bands(bands) => bands.paint(&mut canvas)?,
                Shape::Mist(mist) => mist.paint(&mut canvas)?,
                Shape::Glow(glow) => glow.paint(&mut canvas)?,
                Shape::Beams(beams) => beams.paint(&mut canvas)?,
                Shape::Aurora(aurora) => aurora.paint(&mut canvas)?,
                Shape::Specks(specks) => specks.paint(&mut canvas)?,
                Shape::Clouds(clouds) => clouds.paint(&mut canvas)?,
                Shape::Ridge(ridge) => ridge.paint(&mut canvas)?,
                Shape::Streams(streams) => streams.paint(&mut canvas)?,
                Shape::Skyline(skyline) => skyline.paint(&mut canvas)?,
                Shape::Stamps(stamps) => stamps.paint(&mut canvas, &stamp(&stamps.name)?),
                Shape::Woods(woods) => woods.paint(&mut canvas, &stamp(&woods.name)?),
            }
        }
        Ok(canvas)
    };
    let layers = source.layers.iter().map(paint).collect::<Result<Vec<_>, String>>()?;
    if layers.is_empty() {
        return Err("it has no layers".to_owned());
    }
    let frames = IVec2::new(1, layers.len() as i32);
    let layout = Layout { frames, frame: SIZE, origin: SIZE * IVec2::Y, zoom: 1.0 };
    Ok(Sheet::from_fn(layout, |frame, at| layers[frame.y as usize].get(at.with_y(SIZE.y - 1 - at.y))))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{Pixel, Sources};

    const WIDTH: usize = SIZE.x as usize;

    fn sources() -> Sources<'static> {
        Sources::open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/art"))).unwrap()
    }

    #[test]
    fn a_shape_across_the_seam_is_the_same_as_in_the_middle() {
        let palette = sources().palette;
        for shape in [
            r#"kind = "ridge", form = "jagged", rough = 0.3, colours = ["ink 0", "ink 4"], peaks = [[X, 80, 90]]"#,
            r#"kind = "clouds", colours = ["ink 0", "ink 4"], light = [0, 1], heaps = [[X, 50, 90, 30]]"#,
            r#"kind = "streams", colours = ["lava 0", "lava 4"], courses = [[X, 80, 20, 60]]"#,
            r#"kind = "stamps", name = "bar", at = [[X, 9]]"#,
        ] {
            let [on_seam, mut in_middle] = ["0", "512"].map(|x| {
                let shape = shape.replace('X', x);
                let text = format!("stamps.bar = \"= 1\\n#+-o\"\nlayers = [{{ shapes = [{{ {shape} }}] }}]");
                sheet(&text, &palette).unwrap().pixels
            });
            in_middle.chunks_mut(WIDTH).for_each(|line| line.rotate_left(512));
            assert!(on_seam.chunks(WIDTH).any(|line| line[WIDTH - 1][3] != 0), "{shape}");
            assert!(on_seam == in_middle, "{shape}");
        }
    }

    #[test]
    fn noise_repeats_with_the_layer() {
        for (x, cell) in [(0.0, 4), (-3.5, 16), (700.0, 128)] {
            let [here, a_turn_on] =
                [x, x + SIZE.x as f32].map(|x| canvas::noise(glam::vec2(x, 5.0), cell, 1));
            assert_eq!(here, a_turn_on);
        }
    }

    #[test]
    fn every_theme_meets_the_sky_above_and_the_ground_below() {
        let sources = sources();
        let themes: Vec<_> =
            sources.list().into_iter().filter(|name| name.starts_with("horizons/")).collect();
        assert!(!themes.is_empty());
        for theme in themes {
            let pixels = sources.bake(&theme).unwrap().remove(0).1.pixels;
            let is_flat = |line: &[Pixel]| line.iter().all(|pixel| *pixel == line[0] && pixel[3] == 255);
            let (sky, rest) = pixels.split_at(SIZE.element_product() as usize);
            assert!(sky.iter().all(|pixel| pixel[3] == 255) && is_flat(&sky[..WIDTH]), "{theme}");
            assert!(rest.iter().all(|pixel| matches!(pixel[3], 0 | 255)), "{theme}");
            assert!(is_flat(&rest[rest.len() - WIDTH..]), "{theme}");
        }
    }
}
