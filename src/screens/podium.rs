//! The end of a cup: the first three on their steps, and the player's trophy.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::ui::{self, Align, Fitted, Layout, Page};
use engine::{Actor, AtEdge, Bounds, Context};
use fastrand::Rng;
use glam::Vec2;

use super::table::driver_name;
use super::{Cups, Next, Screen, Shared, chrome};
use crate::art::{ART, Figure, Ramp};
use crate::content::TEXT;
use crate::runner::CupRun;
use crate::scene::hud::place_colour;
use crate::scene::{VIEW, layer};
use crate::sound::{self, Cue};

/// Each step's middle and top, and the way that its kart faces.
const STEPS: [(i32, i32, f32); CupRun::PODIUM] = [(320, 214, 1.57), (164, 236, 1.0), (476, 250, 2.14)];
const STEP_WIDTH: i32 = 152;
const FLOOR: i32 = 300;

pub struct Podium {
    run: CupRun,
    karts: Vec<Arc<Figure>>,
    trophy: Option<Figure>,
    confetti: Vec<Actor>,
    page: Page,
    seconds: f32,
}

impl Podium {
    /// Its figures take about a frame to load.
    pub(super) fn open(run: CupRun) -> Next {
        let load = || {
            let podium = Self::new(run);
            podium
                .karts
                .iter()
                .map(|kart| &**kart)
                .chain(&podium.trophy)
                .for_each(|figure| _ = figure.chase());
            Ok(podium)
        };
        Next::load(load, |podium, _| podium)
    }

    fn new(run: CupRun) -> Self {
        let metal = ["gold", "steel", "fur"].get(run.best_players_place() - 1);
        let mut rng = Rng::with_seed(0);
        let scrap = |paint| Actor {
            velocity: Vec2::new(rng.f32() * 30.0 - 15.0, 40.0 + 40.0 * rng.f32()),
            frames_per_second: 5.0 + 5.0 * rng.f32(),
            tint: Ramp::named(paint).shade(3),
            z: layer::MENU,
            bounds: Some(Bounds { low: Vec2::ZERO, high: VIEW.as_vec2(), at_edge: AtEdge::Wrap }),
            ..Actor::new(ART.frames("confetti"), Vec2::new(rng.f32(), rng.f32()) * VIEW.as_vec2())
        };
        Self {
            karts: run
                .standings()
                .take(CupRun::PODIUM)
                .map(|(entrant, ..)| Figure::kart(entrant.kind, entrant.team))
                .collect(),
            trophy: metal.map(|metal| Figure::new("items/trophy", Some([*metal, "wood"].map(Ramp::named)))),
            confetti: ["red", "yellow", "lime", "teal", "blue", "pink"]
                .into_iter()
                .cycle()
                .take(180)
                .map(scrap)
                .collect(),
            page: Page::new(Layout::row(309, 1)),
            seconds: 0.0,
            run,
        }
    }
}

impl Screen for Podium {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        if self.seconds == 0.0 {
            sound::play(context.mixer, if self.trophy.is_some() { Cue::Trophy } else { Cue::Finish });
        }
        self.seconds += context.elapsed.as_secs_f32();
        self.confetti.iter_mut().for_each(|scrap| scrap.update(context.elapsed.as_secs_f32()));
        let mut form = self.page.declare(&mut shared.ui);
        if form.button(&TEXT.modes.cups) | form.back() { Next::go(|_| Cups::new()) } else { Next::Stay }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let style = &ART.style;
        chrome::cloth(list, self.seconds, 255);
        chrome::banner(list, &self.run.cup.name);
        let placed = self.run.standings().zip(&self.karts).zip(STEPS);
        for (place, (((entrant, points, _), kart), (x, top, facing))) in (1..).zip(placed) {
            let step = Rect::new(x - STEP_WIDTH / 2, top, STEP_WIDTH, FLOOR - top);
            list.rect(Rect { top: top - 44, bottom: top, ..step }, style.metal[3]);
            list.rect(step, style.metal[1]);
            list.rect(Rect { bottom: top + 3, ..step }, place_colour(place));
            ui::frame(list, Rect { top: top - 45, ..ui::inset(step, -1, -1) }, style.dark);
            let hop = 5.0 * (self.seconds * 5.0 + place as f32).sin().max(0.0);
            kart.chase().near.draw(
                list,
                Vec2::from_angle(facing),
                Vec2::new(x as f32, top as f32 - 26.0 - hop.round()),
                2.0,
            );

            let (name, row) = (driver_name(entrant, &self.run.field, &shared.settings.name), |top| {
                Rect::new(step.left + 4, top, STEP_WIDTH - 8, 18)
            });
            style.large().color(place_colour(place)).align(Align::Centre).write_in(list, row(top + 6), place);
            let label = format_args!("{} · {points}", Fitted(&name, &style.small, STEP_WIDTH - 44));
            style.small().align(Align::Centre).write_in(list, row(FLOOR - 22), label);
        }
        let verdict = self.run.best_players_place().min(CupRun::PODIUM + 1) - 1;
        chrome::caption(list, 48, &TEXT.cup.verdicts[verdict]);
        if let Some(trophy) = &self.trophy {
            let glow = place_colour(verdict + 1).faded(120).additive();
            list.tinted(&ART.pool, 560 - ART.pool.width() as i32 / 2, 20, glow);
            trophy.chase().near.draw(
                list,
                Vec2::from_angle(self.seconds * 1.5),
                Vec2::new(560.0, 122.0),
                1.0,
            );
        }
        self.confetti.iter().for_each(|scrap| scrap.draw(list, glam::IVec2::ZERO));
        self.page.draw(list, style);
    }
}
