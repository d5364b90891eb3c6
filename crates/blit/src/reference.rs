//! The plain, slow renderer that defines the right picture.

use crate::list::{Command, Source};
use crate::{Canvas, Color, DrawList, Framebuffer};

/// Draws the list one pixel at a time.
pub fn render(list: &DrawList, canvas: &mut Canvas) {
    let mut commands = list.commands.clone();
    commands.sort_by_key(|command| command.z);
    for command in commands {
        let area = command.bounds.intersect(canvas.bounds());
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                draw_pixel(&command, x, y, &mut canvas.pixels[y as usize * canvas.stride + x as usize]);
            }
        }
    }
}

/// What [`Renderer::upscale`](crate::Renderer::upscale) must do.
pub fn upscale(picture: &Framebuffer, factor: usize, canvas: &mut Canvas) {
    for y in 0..canvas.height.min(picture.height().saturating_mul(factor)) {
        for x in 0..canvas.width.min(picture.width().saturating_mul(factor)) {
            canvas.pixels[y * canvas.stride + x] = picture.pixel(x / factor, y / factor).bits();
        }
    }
}

pub(crate) fn draw_pixel(command: &Command, x: i32, y: i32, pixel: &mut u32) {
    *pixel = sample(command.source, x, y).times(command.tint).over(Color(*pixel)).bits();
}

fn sample(source: Source, x: i32, y: i32) -> Color {
    match source {
        Source::Upright { sprite, x: left, y: top } => {
            sprite.pixel(x - left + sprite.ink.left, y - top + sprite.ink.top)
        }
        Source::Mapped { sprite, mapping, .. } => {
            let texel = |fixed: i64, ink_start: i32| i32::try_from((fixed >> 16) + i64::from(ink_start));
            match (texel(mapping.u.at(x, y), sprite.ink.left), texel(mapping.v.at(x, y), sprite.ink.top)) {
                (Ok(u), Ok(v)) => sprite.pixel(u, v),
                _ => Color::CLEAR,
            }
        }
        Source::Wrapped { sprite, x: scroll_x, y: scroll_y } => {
            sprite.pixel((x + scroll_x) % sprite.width() as i32, (y + scroll_y) % sprite.height() as i32)
        }
        Source::Floor { texture, floor } => {
            let [start, step] = floor.fixed_row(y);
            let [u, v] =
                [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(x as u32)) as usize >> 16);
            texture.pixel(u, v)
        }
        Source::Shape(shape) if !shape.contains(x, y) => Color::CLEAR,
        Source::Solid | Source::Shape(_) => Color::WHITE,
    }
}
