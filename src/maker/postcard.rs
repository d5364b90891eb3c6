//! Packs a track into one picture, and unpacks it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use blit::{Color, DrawList, Framebuffer, Rect, Renderer, Sprite};
use engine::ui::{self, Align, Fitted};
use glam::IVec2;

use super::folder;
use crate::art::{ART, Ramp};
use crate::content::source::GHOST;
use crate::content::{Refusal, Source, TEXT, Track, pack};
use crate::replay::Replay;
use crate::runner::{Field, Runner};
use crate::scene::hud::Clock;
use crate::scene::minimap::Minimap;
use crate::scene::{Scene, SceneOptions, VIEW, View};

const CARD: IVec2 = IVec2::new(688, 464);
const PHOTO: IVec2 = IVec2::new(24, 34);
const STAMP: Rect = Rect::new(536, 344, 132, 104);

/// `ghost` takes the place of any that the track already carries.
pub fn pack(track: &Arc<Track>, ghost: Option<Replay>) -> Result<Vec<u8>, Refusal> {
    let mut files = files_of(&track.source)?;
    // One from before the track was repainted would be of no use to anybody.
    files.retain(|(name, _)| *name != GHOST || (ghost.is_none() && Replay::of_the_author(track).is_some()));
    files.extend(ghost.iter().map(|ghost| (GHOST, ghost.to_bytes())));
    let ghost = ghost.or_else(|| Replay::of_the_author(track));
    let picture = picture(track, ghost.and_then(|ghost| ghost.score().finish_ms()));
    pack::write(&folder::framebuffer_png(&picture), &files)
        .map_err(|cause| Refusal::new(track.source.address().as_ref(), cause))
}

/// Writes any track's files as a folder, for editing.
pub fn unpack(source: &Source, folder: &Path, overwrite: bool) -> Result<(), Refusal> {
    let files = files_of(source)?;
    let lacked = pack::FILES.iter().filter(|(name, _)| files.iter().all(|file| file.0 != *name));
    if let Some(stray) = lacked.map(|(name, _)| folder.join(name)).find(|path| path.exists()) {
        return Err(Refusal::new(
            &stray,
            "it would be mixed with the other track: move it, or choose another folder",
        ));
    }
    folder::write(folder, &files, overwrite)
}

fn files_of(source: &Source) -> Result<Vec<(&'static str, Vec<u8>)>, Refusal> {
    let file =
        |&(name, _): &(&'static str, _)| source.bytes(name).map(|bytes| Some((name, bytes?))).transpose();
    pack::FILES.iter().filter_map(file).collect()
}

/// Bots racing it, from behind.
pub fn photograph(track: &Arc<Track>) -> Framebuffer {
    let mut runner =
        Runner::new(Arc::clone(&track.course), Field { items: false, ..Field::new(1, 6, Some(4), &[]) });
    runner.advance(Duration::from_millis(5600), &[]);
    let last = runner.standings().last().unwrap_or(0);
    let scene = Scene::new(
        Arc::clone(track),
        &runner,
        &[last],
        SceneOptions { view: View::Chase, ..SceneOptions::default() },
    );
    let (mut list, mut picture) = (DrawList::new(), Framebuffer::new(VIEW.x as usize, VIEW.y as usize));
    scene.draw(&mut list, &runner);
    Renderer::new().render(&list, &mut picture.canvas());
    picture
}

fn picture(track: &Arc<Track>, ghost_ms: Option<u32>) -> Framebuffer {
    let (style, text, paper) = (&ART.style, &TEXT.postcard, Ramp::named("plaster"));
    let (photograph, minimap) = (
        Sprite::from(&photograph(track)),
        Minimap::new(&track.course, IVec2::new(STAMP.width(), STAMP.height()) - 20),
    );
    let mut list = DrawList::new();
    list.clear(paper.shade(4));
    let (width, height) =
        (CARD.x / pack::STRIPES.len() as i32, (CARD.y as f32 * pack::STRIPES_HEIGHT).ceil() as i32);
    for (index, [red, green, blue]) in (0..).zip(pack::STRIPES) {
        list.rect(Rect::new(index * width, 0, width, height), Color::rgb(red, green, blue));
    }
    list.rect(ui::inset(Rect::new(PHOTO.x, PHOTO.y, VIEW.x, VIEW.y), -2, -2), style.dark);
    list.sprite(&photograph, PHOTO.x, PHOTO.y);

    list.rect(ui::moved(STAMP, 3, 3), style.dark.faded(90));
    list.rect(STAMP, Color::WHITE);
    list.rect(ui::inset(STAMP, 5, 5), style.resting[3]);
    let corner = IVec2::new(STAMP.left + STAMP.right, STAMP.top + STAMP.bottom) / 2 - minimap.size() / 2;
    list.sprite(&minimap.picture, corner.x, corner.y);

    let (room, name) = (STAMP.left - PHOTO.x - 12, &track.listing.name);
    let scale = if 2 * style.large.width(name) <= room { 2 } else { 1 };
    let pen = style.large().color(Ramp::named("red").shade(3)).align(Align::Left);
    pen.write_enlarged(
        &mut list,
        IVec2::new(PHOTO.x, 418),
        scale as f32,
        Fitted(name, &style.large, room / scale),
    );
    let author =
        track.author.iter().map(|author| format!("{} {}", text.by, Fitted(author, &style.small, 130)));
    let ghost = ghost_ms.map(|ghost_ms| format!("{} {}", text.ghost, Clock(ghost_ms)));
    let line = author.chain(ghost).chain([text.drop_it.to_string()]).collect::<Vec<_>>().join("  ·  ");
    style.small().write(&mut list, PHOTO.x, 442, Fitted(&line, &style.small, room));

    let mut card = Framebuffer::new(CARD.x as usize, CARD.y as usize);
    Renderer::new().render(&list, &mut card.canvas());
    card
}
