//! A small picture that is kept for long and seldom looked at. QOI finds its runs and recent colours, and deflate
//! then shortens the commonest codes.

use blit::Framebuffer;

pub struct Packed(Box<[u8]>);

impl Packed {
    /// It must have a pixel at least.
    pub fn new(picture: &Framebuffer) -> Self {
        let bytes = qoi::encode_to_vec(picture.bytes(), picture.width() as u32, picture.height() as u32);
        let bytes = miniz_oxide::deflate::compress_to_vec(&bytes.expect("it has pixels"), 1);
        // Copied, since shrinking the encoder's buffer in place would leave holes in the heap.
        Self(bytes.as_slice().into())
    }

    pub fn unpack(&self) -> Framebuffer {
        let bytes = miniz_oxide::inflate::decompress_to_vec(&self.0).expect("it was packed here");
        let mut decoder = qoi::Decoder::new(&bytes).expect("it was packed here");
        let mut picture = Framebuffer::new(decoder.header().width as usize, decoder.header().height as usize);
        decoder.decode_to_buf(bytemuck::cast_slice_mut(picture.pixels_mut())).expect("it was packed here");
        picture
    }
}

#[cfg(test)]
mod tests {
    use blit::Color;

    use super::*;

    #[test]
    fn any_picture_comes_back_as_it_was() {
        for seed in 0..500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut colours = vec![Color::BLACK, Color::CLEAR];
            colours.extend(
                (0..seed % 40).map(|_| Color::rgba(rng.u8(..), rng.u8(..4), rng.u8(..), rng.u8(250..))),
            );
            let (width, height) = (rng.usize(1..70), rng.usize(1..70));
            let picture = Framebuffer::from_fn(width, height, |_, _| colours[rng.usize(..colours.len())]);
            let unpacked = Packed::new(&picture).unpack();
            assert_eq!((unpacked.width(), unpacked.pixels()), (width, picture.pixels()), "seed {seed}");
        }
    }
}
