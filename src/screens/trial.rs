//! The end of a time trial: the record that it may set, and how it is shown.

use blit::{Color, DrawList, Rect};
use engine::ui::{Align, Fitted};
use sim::RULES_VERSION;

use super::{Plan, Shared, Stakes};
use crate::art::ART;
use crate::content::TEXT;
use crate::replay::Replay;
use crate::runner::Runner;
use crate::scene::hud::{Clock, Gap};
use crate::store::Record;

const PANEL: Rect = Rect::new(120, 64, 400, 200);
const MOST_LAPS_SHOWN: usize = 5;

pub struct Outcome {
    time_ms: u32,
    /// The record as it stood before this run.
    to_beat_ms: Option<u32>,
}

impl Outcome {
    /// Saves the run's record and ghost. `None` unless it is a time trial that has been finished.
    pub fn settle(runner: &Runner, plan: &Plan, shared: &mut Shared) -> Option<Self> {
        let kart = runner.race.karts.first().filter(|_| matches!(plan.stakes, Stakes::TimeTrial { .. }))?;
        let (time_ms, lap_ms, terms) = (kart.finish_ms()?, kart.lap_times_ms().min()?, plan.terms());
        let outcome = Self { time_ms, to_beat_ms: shared.records.best(terms).map(|record| record.time_ms) };
        let run = Record {
            track_name: plan.track.listing.name.clone(),
            rules_version: RULES_VERSION,
            time_ms,
            lap_ms,
            terms,
        };
        if outcome.is_a_record() {
            // The ghost goes first, so that a kill between the two leaves no record without one.
            shared.store.files().add(&run.ghost_file(), Replay::of(runner, &plan.track));
        }
        shared.records.change(move |records| records.add(&run));
        Some(outcome)
    }

    pub fn is_a_record(&self) -> bool {
        self.to_beat_ms.is_none_or(|to_beat_ms| self.time_ms < to_beat_ms)
    }

    pub fn draw(&self, list: &mut DrawList, runner: &Runner, plan: &Plan) {
        let (style, text) = (&ART.style, &TEXT.trial);
        let row = |top: i32| Rect::new(PANEL.left + 24, PANEL.top + top, PANEL.width() - 48, 18);
        let centred = style.small().align(Align::Centre);
        style.panel(list, PANEL);
        centred.write_in(list, row(8), Fitted(&plan.track.listing.name, &style.small, row(0).width()));
        style.large().align(Align::Centre).write_enlarged(
            list,
            (320, PANEL.top + 48).into(),
            2.0,
            Clock(self.time_ms),
        );
        let gap = self.to_beat_ms.map(|to_beat_ms| Gap(i64::from(self.time_ms) - i64::from(to_beat_ms)));
        let verdict = centred.color(if self.is_a_record() { style.accent } else { style.faint });
        match (self.is_a_record(), gap) {
            (true, Some(gap)) => verdict.write_in(list, row(70), format_args!("{}  {gap}", text.new_record)),
            (false, Some(gap)) => verdict.write_in(list, row(70), format_args!("{}  {gap}", text.record)),
            (_, None) => verdict.write_in(list, row(70), &text.new_record),
        };

        let kart = &runner.race.karts[0];
        let (best, skipped) =
            (kart.lap_times_ms().min(), kart.lap_ends_ms.len().saturating_sub(MOST_LAPS_SHOWN));
        for (line, (lap, lap_ms)) in (0..).zip((1..).zip(kart.lap_times_ms()).skip(skipped)) {
            let room = Rect { right: PANEL.left + 160, ..row(98 + 16 * line) };
            style.small().color(style.faint).write_in(list, room, format_args!("{} {lap}", TEXT.lap));
            let colour = if Some(lap_ms) == best { style.accent } else { style.text };
            style.small().color(colour).align(Align::Right).write_in(list, room, Clock(lap_ms));
        }
        let Stakes::TimeTrial { medals: Some(medals), .. } = &plan.stakes else { return };
        for (medal, target_ms) in medals.times_ms().into_iter().enumerate() {
            let (room, is_won) =
                (Rect { left: PANEL.left + 226, ..row(158 - 28 * medal as i32) }, self.time_ms <= target_ms);
            list.tinted(
                &ART.frames("medal")[medal],
                room.left - 20,
                room.top,
                Color::WHITE.faded(if is_won { 255 } else { 70 }),
            );
            let pen = style.small().color(if is_won { style.accent } else { style.faint });
            pen.write_in(list, room, &text.medals[medal]);
            pen.align(Align::Right).write_in(list, room, Clock(target_ms));
        }
    }
}
