//! A grid of frames, stored as a PNG that carries its own layout.

use std::io::Cursor;

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

const LAYOUT_KEY: &str = "layout";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// Columns and rows.
    pub frames: IVec2,
    /// The size of each.
    pub frame: IVec2,
    /// From a frame's corner to where the thing stands.
    pub origin: IVec2,
    /// Pixels for each pixel of the world.
    pub zoom: f32,
}

#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub layout: Layout,
    /// Row after row of the whole picture.
    pub pixels: Vec<Pixel>,
}

impl Layout {
    /// Frames at the world's own scale, with their origin in the middle.
    pub fn centred(frames: IVec2, frame: IVec2) -> Self {
        Self { frames, frame, origin: frame / 2, zoom: 1.0 }
    }

    pub fn size(&self) -> IVec2 {
        self.frames * self.frame
    }
}

impl Sheet {
    /// `pixel` is given a frame's column and row, and a place within that frame.
    pub fn from_fn(layout: Layout, pixel: impl Fn(IVec2, IVec2) -> Pixel) -> Self {
        let (size, frame) = (layout.size(), layout.frame);
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        Self { pixels: places.map(|at| pixel(at / frame, at % frame)).collect(), layout }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let (mut bytes, size) = (Vec::new(), self.layout.size());
        let layout = toml::to_string(&self.layout).expect("a layout is plain data");
        let mut encoder = png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
        encoder.set_color(png::ColorType::Rgba);
        // Pixel art repeats exactly, so it packs best and unpacks fastest with no filter.
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.add_text_chunk(LAYOUT_KEY.into(), layout).and_then(|()| encoder.write_header());
        written
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()))
            .expect("writing to memory cannot fail");
        bytes
    }

    /// `None` unless the bytes are from [`Sheet::to_png`].
    pub fn from_png(bytes: &[u8]) -> Option<Self> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let text = reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == LAYOUT_KEY)?;
        let layout: Layout = toml::from_str(&text.text).ok()?;
        let mut pixels = vec![[0; 4]; layout.size().element_product() as usize];
        reader.next_frame(pixels.as_flattened_mut()).ok()?;
        Some(Self { layout, pixels })
    }
}
