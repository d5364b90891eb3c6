//! The painting screen.

use std::sync::Arc;

use blit::DrawList;
use engine::{Context, Key};

use super::easel::{self, CANVAS, Control};
use super::hand::Hand;
use super::{Bench, DetailsScreen};
use crate::content::source::COLLISION;
use crate::content::{Source, TEXT};
use crate::runner::{Driver, Entrant, Field};
use crate::screens::{Loading, Next, Plan, Screen, Shared, Stakes, Title};
use crate::studio::{DRAFT, Window};

/// It starts a test drive, and ends one.
pub const DRIVE_KEY: Key = Key::Tab;

const RIVALS: usize = 3;

/// It works on [`Shared::bench`].
#[derive(Default)]
pub struct PaintScreen {
    /// The drive starts as soon as the last stroke has been checked.
    wants_to_drive: bool,
}

impl PaintScreen {
    fn use_control(&mut self, control: Control, bench: &mut Bench) -> Next {
        let studio = &mut bench.studio;
        match control {
            Control::Tool(tool) => bench.tool = tool,
            Control::Surface(surface) => bench.take_colour(surface),
            Control::Thinner => bench.resize(-1),
            Control::Thicker => bench.resize(1),
            Control::Undo => studio.canvas.undo(),
            Control::Redo => studio.canvas.redo(),
            Control::Fit => studio.window = Window::fitting(studio.canvas.map().size(), studio.window.size),
            Control::Flat => studio.preview.is_flat ^= true,
            Control::Heat => bench.shows_heat ^= true,
            Control::Drive => self.wants_to_drive = true,
            Control::Details => return Next::open(|_| DetailsScreen::new()),
            Control::Done => return Next::go(close),
        }
        Next::Stay
    }
}

/// Once its last stroke is saved, the track joins the list, with a fresh card.
fn close(shared: &mut Shared) -> Loading {
    let bench = shared.bench.take();
    Loading::before(
        || bench.map(|bench| bench.studio.folder.clone()),
        |folder, shared| {
            if let Some(folder) = folder {
                if [DRAFT, COLLISION].iter().all(|name| folder.join(name).exists()) {
                    shared.warnings.notice(&TEXT.studio.kept_as_a_draft);
                }
                shared.library.admit(Source::Folder(folder));
            }
            Title::new()
        },
    )
}

impl Screen for PaintScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let Some(bench) = &mut shared.bench else { return Next::go(close) };
        let hand = Hand::read(&context.input, bench.pointer, context.elapsed.as_secs_f32());
        bench.pointer = hand.pointer;
        let map_size = bench.studio.canvas.map().size();
        bench.studio.window.shift(map_size, hand.pointer - easel::canvas_corner(), hand.zoom, hand.slide);

        let at = easel::in_map(bench, hand.pointer);
        let clicked = easel::control_at(hand.pointer).filter(|_| hand.goes_down).map(|found| found.0);
        if hand.goes_down && CANVAS.contains(hand.pointer.x as i32, hand.pointer.y as i32) {
            bench.release(at);
            bench.press(at);
        }
        if hand.is_down && hand.shortcut.is_none() {
            bench.drag(at)
        } else {
            bench.release(at)
        }
        let next = clicked.or(hand.shortcut).map_or(Next::Stay, |control| self.use_control(control, bench));
        bench.studio.update();

        let verdict = bench.studio.verdict.as_ref().filter(|_| bench.studio.is_checked());
        match verdict.filter(|_| std::mem::take(&mut self.wants_to_drive)).map(|verdict| verdict.raceable()) {
            None => next,
            Some(None) => {
                bench.say_why_it_cannot_be_raced(&mut shared.warnings);
                next
            }
            Some(Some(track)) => {
                let player = Entrant { kind: shared.choices.kinds[0], ..Entrant::new(0, Driver::Human(0)) };
                let field = Field::new(track.laps, RIVALS, None, &[player]);
                let plan = Plan { track: Arc::clone(track), field, stakes: Stakes::TestDrive };
                Next::go(|shared| plan.start(shared))
            }
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        shared.bench.iter().for_each(|bench| easel::draw(list, bench));
    }

    fn has_world(&self) -> bool {
        true
    }
}
