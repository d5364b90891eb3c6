//! Adds sprites until the frame rate breaks, and shows how many that took.

use std::f32::consts::TAU;
use std::sync::Arc;

use blit::{Color, DrawList, Rect, Sprite, Transform};
use engine::ui::{self, Align, Layout, Page};
use engine::{Context, FRAME_TIME, FrameCap};
use fastrand::Rng;
use glam::{IVec2, Vec2};

use super::{Next, Screen, Shared, Title};
use crate::art::{ART, Figure, Theme};
use crate::content::{KARTS, TEXT};
use crate::scene::VIEW;

const FIRST_COUNT: usize = 100;

/// Bounds the memory that the test takes on a very fast machine.
const MOST_SPRITES: usize = 3_000_000;

/// Each count is held for this many frames, so that slight lateness has time to add up and show.
const TRIAL_FRAMES: u32 = 12;

const HEADINGS: usize = 16;

struct Mover {
    kart: u8,
    heading: u8,
    start: Vec2,
    velocity: Vec2,
}

pub struct Stress {
    page: Page,
    karts: Vec<[Sprite; HEADINGS]>,
    origin: IVec2,
    theme: Arc<Theme>,
    movers: Vec<Mover>,
    rng: Rng,
    seconds: f32,
    /// The most sprites that kept up, and the fewest that twice did not.
    held: usize,
    broke: Option<usize>,
    trial_frames: u32,
    is_late: bool,
    was_late: bool,
}

impl Stress {
    /// Its karts take about a frame to load.
    pub(super) fn open() -> Next {
        Next::load(|| Ok(Self::new()), |stress, _| stress)
    }

    fn new() -> Self {
        let (movers, rng) = (Vec::new(), Rng::with_seed(0));
        let figures = Vec::from_iter((0..KARTS.len()).map(|kind| Figure::kart(kind, kind)));
        // A figure's own frames are compact, which suits a few karts and not a million.
        let plain = |frame: &Sprite| {
            Sprite::from_fn(frame.width(), frame.height(), |x, y| frame.pixel(x as i32, y as i32))
        };
        let frames =
            |figure: &Arc<Figure>| std::array::from_fn(|heading| plain(figure.top.facing(facing(heading))));
        let mut stress = Self {
            page: Page::new(Layout::row(226, 1)),
            karts: figures.iter().map(frames).collect(),
            origin: figures[0].top.origin.as_ivec2(),
            theme: Theme::get("meadow", false),
            movers,
            rng,
            seconds: 0.0,
            held: 0,
            broke: None,
            trial_frames: 0,
            is_late: false,
            was_late: false,
        };
        stress.set_count(FIRST_COUNT);
        stress
    }

    pub fn count(&self) -> usize {
        self.movers.len()
    }

    /// The answer is known to within a twentieth.
    pub fn is_settled(&self) -> bool {
        self.held == MOST_SPRITES || self.broke.is_some_and(|broke| broke - self.held <= self.held / 20 + 1)
    }

    fn end_trial(&mut self) {
        let (is_late, was_late) = (std::mem::take(&mut self.is_late), std::mem::take(&mut self.was_late));
        self.trial_frames = 0;
        match (is_late, was_late) {
            // One late trial may be a hiccup, so it is run again.
            (true, false) => return self.was_late = true,
            (true, true) => self.broke = Some(self.count()),
            (false, _) => self.held = self.count(),
        }
        let next = self.broke.map_or((2 * self.held).min(MOST_SPRITES), |broke| self.held.midpoint(broke));
        self.set_count(if self.is_settled() { self.held } else { next });
    }

    fn set_count(&mut self, count: usize) {
        self.movers.resize_with(count, || {
            let (heading, kart) = (self.rng.usize(..HEADINGS), self.rng.usize(..self.karts.len()));
            let start = Vec2::new(self.rng.f32(), self.rng.f32()) * VIEW.as_vec2() * 8.0;
            let velocity = facing(heading) * (30.0 + 90.0 * self.rng.f32());
            Mover { kart: kart as u8, heading: heading as u8, start, velocity }
        });
    }
}

fn facing(heading: usize) -> Vec2 {
    Vec2::from_angle(heading as f32 / HEADINGS as f32 * TAU)
}

impl Screen for Stress {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        // The question is what 25 fps holds, whatever cap the player has set.
        context.host.frame_cap = FrameCap::default();
        self.seconds += context.elapsed.as_secs_f32();
        if !self.is_settled() {
            // A trial's first frame pays for adding its sprites, and for the last trial's lateness.
            self.is_late |=
                self.trial_frames > 1 && context.elapsed.max(context.meter.last_work) > FRAME_TIME;
            self.trial_frames += 1;
            if self.trial_frames == TRIAL_FRAMES || self.is_late {
                self.end_trial();
            }
        }
        let mut form = self.page.declare(&mut shared.ui);
        match (form.button(&TEXT.again), form.back()) {
            (true, _) => Self::open(),
            (_, true) => Next::go(|_| Title::new()),
            _ => Next::Stay,
        }
    }

    fn has_world(&self) -> bool {
        true
    }

    fn draw_world<'a>(&'a self, list: &mut DrawList<'a>) {
        list.background(&self.theme.ground.water.frames[0], (self.seconds * 20.0) as i32, 0);
        let origin = self.origin;
        for (index, mover) in self.movers.iter().enumerate() {
            let at = (mover.start + mover.velocity * self.seconds).as_ivec2().rem_euclid(VIEW + 2 * origin)
                - origin;
            let sprite = &self.karts[usize::from(mover.kart)][usize::from(mover.heading)];
            match index % 10 {
                0 => {
                    let (position, origin) = (at.as_vec2().into(), origin.as_vec2().into());
                    let place =
                        Transform { position, origin, angle: self.seconds + index as f32, scale: [1.25; 2] };
                    list.transformed(sprite, place, Color::WHITE);
                }
                kind => list.tinted(
                    sprite,
                    at.x - origin.x,
                    at.y - origin.y,
                    Color::WHITE.faded(if kind < 3 { 150 } else { 255 }),
                ),
            }
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        let (style, panel) = (&ART.style, Rect::new(VIEW.x / 2 - 220, 136, 440, 76));
        style.panel(list, panel);
        let (color, note) = match (self.is_settled(), self.broke) {
            (false, _) => (style.text, &TEXT.stress_adding),
            (true, Some(_)) => (style.accent, &TEXT.stress_held),
            (true, None) => (style.accent, &TEXT.stress_limit),
        };
        let count = format_args!("{} {}", self.count(), TEXT.sprites);
        style.large().color(color).align(Align::Centre).write_enlarged(
            list,
            (VIEW.x / 2, 166).into(),
            2.0,
            count,
        );
        style.small().align(Align::Centre).write_in(list, ui::inset(Rect { top: 184, ..panel }, 6, 6), note);
        self.page.draw(list, style);
    }
}
