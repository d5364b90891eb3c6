//! The results, which fill in as the other karts come home.

use std::sync::Arc;

use blit::DrawList;
use engine::ui::{Layout, Page};

use super::table::{Cell, Table};
use super::trial::Outcome;
use super::{Next, Plan, Shared, Stakes, Standings, Viewer, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::net::Name;
use crate::replay::Replay;
use crate::runner::Runner;
use crate::scene::Scene;
use crate::scene::hud::Clock;

pub struct Results {
    page: Page,
    trial: Option<Outcome>,
}

impl Results {
    /// A time trial has an outcome to show in place of the table.
    pub fn new(plan: &Plan, trial: Option<Outcome>) -> Self {
        let layout = match plan.stakes {
            Stakes::Cup(_) => Layout::row(309, 1),
            _ => Layout { cell: Layout::row(0, 0).cell.with_x(146), ..Layout::row(309, 4) },
        };
        Self { page: Page::new(layout), trial }
    }

    /// There is no `recorded` race if the track changed under it.
    pub fn update(&mut self, shared: &mut Shared, plan: &Plan, recorded: Option<&Runner>) -> Next {
        let mut form = self.page.declare(&mut shared.ui);
        if let Stakes::Cup(run) = &plan.stakes {
            let run = run.clone();
            return if form.button(&TEXT.cup.next) | form.back() {
                Next::go(|_| Standings::new(run))
            } else {
                Next::Stay
            };
        }
        let pushed = [&*TEXT.again, &TEXT.replay.watch, plan.leave_label(), &TEXT.quit]
            .map(|label: &str| form.button(label));
        match (pushed, form.back()) {
            ([true, ..], _) => plan.again(shared),
            ([_, true, ..], _) => {
                let Some(runner) = recorded else {
                    shared.warnings.notice(&TEXT.replay.repainted);
                    return Next::Stay;
                };
                let (replay, track) = (Replay::of(runner, &plan.track), Arc::clone(&plan.track));
                let playing = replay.watch(&track).expect("it has just been raced on that track");
                Next::open(move |shared| {
                    Viewer::load(playing, replay.first_player(), track, || Next::Back, shared)
                })
            }
            ([_, _, true, _], _) | (_, true) => plan.leave(),
            ([.., true], _) => Next::Quit,
            _ => Next::Stay,
        }
    }

    pub fn draw<'a>(
        &self,
        list: &mut DrawList<'a>,
        runner: &Runner,
        scene: &'a Scene,
        plan: &Plan,
        own_name: &str,
    ) {
        chrome::banner(list, &TEXT.results);
        match &self.trial {
            Some(outcome) => outcome.draw(list, runner, plan),
            None => draw_table(list, runner, scene, own_name, &[]),
        }
        self.page.draw(list, &ART.style);
    }
}

/// `names` are those of the players online, by kart.
pub fn draw_table<'a>(
    list: &mut DrawList<'a>,
    runner: &Runner,
    scene: &'a Scene,
    own_name: &str,
    names: &[Option<Name>],
) {
    let title = [&*scene.track().listing.name, scene.track().author.as_deref().unwrap_or_default()];
    let mut table = Table::begin(list, &runner.field, own_name, title, [&TEXT.time, &TEXT.best_lap]);
    for (place, index) in (1..).zip(runner.standings()) {
        let kart = &runner.race.karts[index];
        let time = kart.finish_ms().map(Clock);
        let cell = match &time {
            Some(time) => Cell::Figure(time),
            None if kart.eliminated.is_some() => Cell::Remark(&TEXT.out),
            None if runner.race.is_over() => Cell::Remark(&TEXT.not_finished),
            None => Cell::Remark(&TEXT.racing),
        };
        table.name = names.get(index).and_then(Option::as_deref);
        table.row(
            list,
            place,
            runner.field.entrants[index],
            scene.kart(index),
            cell,
            kart.lap_times_ms().min().map(Clock),
        );
    }
}
