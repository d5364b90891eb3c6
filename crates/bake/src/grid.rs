//! Small sprites, drawn as grids of letters.
//!
//! A file starts with a legend of lines such as `r = red 2`. Each `= name` line then starts a frame.

use glam::IVec2;

use crate::{Layout, Palette, Sheet};

/// What letters mean unless the legend says otherwise: clear, three greys to be tinted, and an outline.
const USUAL_LEGEND: &str = ". = ink 0 0\n# = white 4\n+ = white 3\n- = white 2\no = ink 0";

/// The lines before the first `= name` line, then each name with the rows under it.
pub fn blocks(text: &str) -> (Vec<&str>, Vec<(&str, Vec<&str>)>) {
    let (mut legend, mut blocks) = (Vec::new(), Vec::<(&str, Vec<&str>)>::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        match (line.strip_prefix("= "), blocks.last_mut()) {
            (Some(name), _) => blocks.push((name, Vec::new())),
            (None, Some((_, rows))) => rows.push(line),
            (None, None) => legend.push(line),
        }
    }
    (legend, blocks)
}

/// The frames side by side.
pub(crate) fn sheet(text: &str, palette: &Palette) -> Result<Sheet, String> {
    let (legend, frames) = blocks(text);
    let mut colours = [None; 256];
    for line in USUAL_LEGEND.lines().chain(legend) {
        let (letter, colour) = line.split_once(" = ").ok_or(format!("{line:?} is not a legend's line"))?;
        let colour = palette.colour(colour)?;
        let colour = if colour[3] == 0 { [0; 4] } else { colour };
        letter.bytes().for_each(|letter| colours[usize::from(letter)] = Some(colour));
    }
    let first = frames.first().and_then(|(_, rows)| Some([rows.first()?.len(), rows.len()]));
    let [width, height] = first.ok_or("it has no frames")?;
    for (name, rows) in &frames {
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            return Err(format!("frame {name} is not {width}x{height}, as the first is"));
        }
        if let Some(letter) = rows.concat().bytes().find(|&letter| colours[usize::from(letter)].is_none()) {
            return Err(format!("the legend has no {}", char::from(letter)));
        }
    }
    let layout = Layout::centred(IVec2::new(frames.len() as i32, 1), IVec2::new(width as i32, height as i32));
    Ok(Sheet::from_fn(layout, |frame, at| {
        let letter = frames[frame.x as usize].1[at.y as usize].as_bytes()[at.x as usize];
        colours[usize::from(letter)].unwrap_or_default()
    }))
}
