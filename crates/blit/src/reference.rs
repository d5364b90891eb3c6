//! The plain, slow renderer that defines the right picture.

use crate::list::Source;
use crate::{Canvas, Color, DrawList};

/// Draws the list one pixel at a time.
pub fn render(list: &DrawList, canvas: &mut Canvas) {
    let mut commands = list.commands.clone();
    commands.sort_by_key(|command| command.z);
    for command in commands {
        let area = command.bounds.intersect(canvas.bounds());
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let pixel = &mut canvas.pixels[y as usize * canvas.stride + x as usize];
                *pixel = sample(command.source, x, y).times(command.tint).over(Color(*pixel)).bits();
            }
        }
    }
}

fn sample(source: Source, x: i32, y: i32) -> Color {
    match source {
        Source::Solid => Color::WHITE,
        Source::Upright { sprite, x: left, y: top } => {
            sprite.pixel(x - left + sprite.ink.left, y - top + sprite.ink.top)
        }
        Source::Wrapped { sprite, x: scroll_x, y: scroll_y } => {
            sprite.pixel((x + scroll_x) % sprite.width() as i32, (y + scroll_y) % sprite.height() as i32)
        }
        Source::Mapped { sprite, mapping } => {
            let texel = |fixed: i64, ink_start: i32| i32::try_from((fixed >> 16) + i64::from(ink_start));
            match (texel(mapping.u.at(x, y), sprite.ink.left), texel(mapping.v.at(x, y), sprite.ink.top)) {
                (Ok(u), Ok(v)) => sprite.pixel(u, v),
                _ => Color::CLEAR,
            }
        }
    }
}
