//! Puts the framebuffer in the window, enlarged by a whole number so that it stays crisp.

use std::num::NonZeroU32;
use std::sync::Arc;

use blit::{Canvas, Framebuffer, Renderer};
use glam::IVec2;
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use serde::Serialize;
use winit::dpi::PhysicalSize;
use winit::window::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PresenterKind {
    /// Through the GPU.
    Pixels,
    /// Straight to the window system: many times cheaper than a GPU emulated in software.
    Software,
}

pub(super) enum Presenter {
    Pixels { pixels: Box<Pixels<'static>>, size: PhysicalSize<u32> },
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>, Renderer),
}

impl Presenter {
    pub fn new(
        window: &Arc<Window>,
        picture: &Framebuffer,
        kind: Option<PresenterKind>,
    ) -> Result<Self, String> {
        match kind {
            Some(PresenterKind::Pixels) => Self::pixels(window, picture),
            Some(PresenterKind::Software) => Self::software(window),
            None if has_real_gpu() => Self::pixels(window, picture).or_else(|_| Self::software(window)),
            None => Self::software(window),
        }
    }

    fn pixels(window: &Arc<Window>, picture: &Framebuffer) -> Result<Self, String> {
        let size = PhysicalSize::new(1, 1);
        let surface = SurfaceTexture::new(size.width, size.height, Arc::clone(window));
        let pixels = PixelsBuilder::new(picture.width() as u32, picture.height() as u32, surface)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()
            .map_err(|error| format!("{error} The software presenter needs no GPU."))?;
        // Errors come and go while a window is resized or closed; wgpu's own handler would panic at the first.
        pixels.device().on_uncaptured_error(Arc::new(|_| {}));
        Ok(Self::Pixels { pixels: Box::new(pixels), size })
    }

    fn software(window: &Arc<Window>) -> Result<Self, String> {
        softbuffer::Context::new(Arc::clone(window))
            .and_then(|context| softbuffer::Surface::new(&context, Arc::clone(window)))
            .map(|surface| Self::Software(surface, Renderer::new()))
            .map_err(|error| error.to_string())
    }

    pub fn kind(&self) -> PresenterKind {
        match self {
            Self::Pixels { .. } => PresenterKind::Pixels,
            Self::Software(..) => PresenterKind::Software,
        }
    }

    pub fn present(&mut self, window: &Window, picture: &Framebuffer, stretches: bool) -> Result<(), String> {
        let wanted = window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(wanted.width), NonZeroU32::new(wanted.height))
        else {
            return Ok(());
        };
        window.pre_present_notify();
        match self {
            Self::Pixels { pixels, size } => {
                let (across, down) = (picture.width() as u32, picture.height() as u32);
                let is_reshaped = (pixels.texture().width(), pixels.texture().height()) != (across, down);
                if is_reshaped {
                    pixels.resize_buffer(across, down).map_err(|error| error.to_string())?;
                }
                if std::mem::replace(size, wanted) != wanted || is_reshaped {
                    let fits = Placement::new(picture, wanted, stretches).zoom > 0;
                    pixels.set_scaling_mode(if fits { ScalingMode::PixelPerfect } else { ScalingMode::Fill });
                    pixels.resize_surface(wanted.width, wanted.height).map_err(|error| error.to_string())?;
                }
                pixels.frame_mut().copy_from_slice(picture.bytes());
                match pixels.render() {
                    // The window changed under this frame; the next one will fit.
                    Ok(()) | Err(pixels::Error::Surface(_)) => Ok(()),
                    Err(error) => Err(error.to_string()),
                }
            }
            Self::Software(surface, renderer) => {
                let shown = surface.resize(width, height).and_then(|()| surface.buffer_mut()).and_then(
                    |mut buffer| {
                        letterbox(renderer, picture, &mut buffer, wanted, stretches);
                        buffer.present()
                    },
                );
                shown.map_err(|error| error.to_string())
            }
        }
    }
}

fn has_real_gpu() -> bool {
    // Asking wgpu loads the software drivers too, which costs 60 ms and 60 MB that are never given back.
    let device_files = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux") && !device_files.iter().any(|file| std::path::Path::new(file).exists()) {
        return false;
    }
    let instance = wgpu::Instance::new(&wgpu::InstanceDescriptor::from_env_or_default());
    let adapters = instance.enumerate_adapters(wgpu::Backends::all());
    adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

/// Where either presenter puts the picture: centred, and enlarged by a whole number unless it stretches or
/// the window is smaller than it.
pub(super) struct Placement {
    picture: IVec2,
    corner: IVec2,
    shown: IVec2,
    /// 0 if the picture is shrunk or stretched.
    zoom: i32,
}

impl Placement {
    pub fn new(picture: &Framebuffer, window: PhysicalSize<u32>, stretches: bool) -> Self {
        let picture = IVec2::new(picture.width() as i32, picture.height() as i32);
        let window = IVec2::new(window.width as i32, window.height as i32);
        let (whole, filling) =
            ((window / picture).min_element(), window.x.min(window.y * picture.x / picture.y));
        // A thin border is better than uneven pixels.
        let zoom = if stretches && 10 * whole * picture.x < 9 * filling { 0 } else { whole };
        let width = if zoom > 0 { picture.x * zoom } else { filling };
        let shown = IVec2::new(width, width * picture.y / picture.x).max(IVec2::ONE);
        Self { picture, corner: (window - shown) / 2, shown, zoom }
    }

    /// The picture's pixel under a pixel of the window. In the border it is outside the picture.
    pub fn pixel_at(&self, in_window: IVec2) -> IVec2 {
        ((in_window - self.corner) * self.picture).div_euclid(self.shown)
    }
}

/// Fits a frame to a window of [`Color::xrgb`](blit::Color::xrgb) pixels.
fn letterbox(
    renderer: &Renderer,
    picture: &Framebuffer,
    window: &mut [u32],
    size: PhysicalSize<u32>,
    stretches: bool,
) {
    let (Placement { corner, shown, zoom, .. }, window_width) =
        (Placement::new(picture, size, stretches), size.width as usize);
    let [left, top, shown_width, shown_height, zoom] =
        [corner.x, corner.y, shown.x, shown.y, zoom].map(|length| length as usize);
    let (width, height) = (picture.width(), picture.height());

    for (y, row) in window.chunks_mut(window_width).enumerate() {
        let shown = if (top..top + shown_height).contains(&y) { left..left + shown_width } else { 0..0 };
        row[..shown.start].fill(0);
        row[shown.end..].fill(0);
        if zoom == 0 && !shown.is_empty() {
            let down = (y - top) * height / shown_height;
            let step = (width << 16) / shown_width;
            row[shown]
                .iter_mut()
                .enumerate()
                .for_each(|(x, pixel)| *pixel = picture.pixel((x * step + step / 2) >> 16, down).xrgb());
        }
    }
    if let Ok(mut canvas) =
        Canvas::new(&mut window[top * window_width + left..], shown_width, shown_height, window_width)
    {
        renderer.upscale_to_xrgb(picture, zoom, &mut canvas);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_finds_its_pixel_through_the_border_and_in_a_small_window() {
        let under = |width, height, x, y| {
            let placement =
                Placement::new(&Framebuffer::new(640, 360), PhysicalSize::new(width, height), false);
            placement.pixel_at(IVec2::new(x, y)).to_array()
        };
        assert_eq!(under(1400, 1000, 60, 140), [0, 0]);
        assert_eq!(under(1400, 1000, 59, 139), [-1, -1]);
        assert_eq!(under(1400, 1000, 1339, 859), [639, 359]);
        assert_eq!(under(320, 380, 160, 190), [320, 180]);
    }
}
