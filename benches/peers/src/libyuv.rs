//! libyuv, for the upscale only.

use bench::{Contender, Draw, Image, Painter, Scene, Target};

use crate::library::{self, functions};

functions!(Api { ARGBScale: fn(*const u32, i32, i32, i32, *mut u32, i32, i32, i32, i32) -> i32, });

const NO_FILTER: i32 = 0;

pub struct Libyuv(Api);

impl Libyuv {
    pub fn load() -> Result<Self, String> {
        Api::load(library::open("libyuv.so.0", "LIBYUV_DIR")?, |name| name).map(Self)
    }
}

impl Contender for Libyuv {
    fn name(&self) -> String {
        "libyuv".into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, _: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        matches!(scene.draws(0)[0], Draw::Upscale { .. })
            .then(|| Box::new(Prepared(self.0, &scene.images[0])) as _)
    }
}

struct Prepared<'a>(Api, &'a Image);

impl Painter for Prepared<'_> {
    fn paint(&mut self, _: &[Draw], target: &mut Target) {
        let Self(api, image) = self;
        let [width, height, to_width, to_height, stride] =
            [image.width, image.height, target.width, target.height, target.stride].map(|n| n as i32);
        let (from, to) = (image.pixels.as_ptr(), target.pixels().as_mut_ptr());
        unsafe {
            (api.ARGBScale)(from, width * 4, width, height, to, stride * 4, to_width, to_height, NO_FILTER)
        };
    }
}
