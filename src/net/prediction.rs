//! A client's two races: the one that the server has confirmed, and a guess at where that will have got to when
//! this frame's input reaches it.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use sim::{Course, Event, Input, MAX_KARTS, Race, TICK_MS};

use super::Denial;
use super::protocol::{End, FRAME, FRAME_TICKS, Frames, INPUTS_RESENT, Inputs, MOST_FRAMES, Packed, Start};
use crate::runner::{Driver, Runner};

/// An input is sent this long, and a third of the round trip, before it has to be: time for jitter and one loss.
const SAFETY: Duration = Duration::from_millis(100);

/// The guess waits if it is this far past the server's last word.
const MOST_LEAD_TICKS: u32 = 120;

/// The clock is nudged by this share for each tick that it is out, and jumps if it is this many behind.
const NUDGE: f32 = 0.004;
const MOST_NUDGE: f32 = 0.08;
const JUMP_TICKS: u32 = 30;

/// Whoever joins late races through this many in a frame of their own.
const MOST_FRAMES_AT_ONCE: u32 = 250;

/// Room is made for these at the start, so that frames do not allocate.
const FRAMES_RESERVED: usize = 15_000;
const EVENTS_RESERVED: usize = 1024;

/// What the server has said of one race.
pub struct Feed {
    race: u32,
    karts: usize,
    inputs: Vec<Packed>,
    pub end: Option<End>,
}

impl Feed {
    pub fn new(start: &Start) -> Self {
        let karts = start.names.len();
        Self { race: start.race, karts, inputs: Vec::with_capacity(FRAMES_RESERVED * karts), end: None }
    }

    pub fn race(&self) -> u32 {
        self.race
    }

    pub fn frames(&self) -> u32 {
        (self.inputs.len() / self.karts) as u32
    }

    /// Those that would leave a gap are dropped, and will come again.
    pub fn add(&mut self, frames: &Frames) {
        let known = self
            .frames()
            .checked_sub(frames.first)
            .filter(|_| frames.race == self.race && self.frames() < MOST_FRAMES);
        for frame in
            frames.inputs.chunks_exact(self.karts).skip(known.map_or(usize::MAX, |known| known as usize))
        {
            self.inputs.extend(frame);
        }
    }

    fn frame(&self, frame: u32) -> [Input; MAX_KARTS] {
        let packed = self.inputs.chunks(self.karts).nth(frame as usize).unwrap_or_default();
        std::array::from_fn(|kart| packed.get(kart).copied().unwrap_or_default().into())
    }
}

pub struct Prediction {
    /// The results and the replay come from this.
    pub confirmed: Runner,
    /// What is seen and heard. Its events are only those that no earlier guess has told.
    pub shown: Runner,
    race: u32,
    own_kart: Option<usize>,
    /// Each with its frame, until the server has raced that.
    own_inputs: VecDeque<(u32, Input)>,
    /// The next guess is made in this.
    draft: Race,
    /// What has happened in this frame's racing, and what has been told. Each has its tick.
    happened: Vec<(Event, u32)>,
    told: Vec<(Event, u32)>,
    has_jumped: bool,
}

impl Prediction {
    pub fn new(start: &Start, course: Arc<Course>) -> Self {
        let mut field = start.field.clone();
        if let Some(kart) = start.own_kart {
            field.entrants[kart].driver = Driver::Human(0);
        }
        let confirmed = Runner::relayed(course, field);
        Self {
            shown: confirmed.unrecorded(),
            draft: Race::new(&confirmed.course, confirmed.field.setup()),
            confirmed,
            race: start.race,
            own_kart: start.own_kart,
            own_inputs: VecDeque::with_capacity(MOST_LEAD_TICKS as usize),
            happened: Vec::with_capacity(EVENTS_RESERVED),
            told: Vec::with_capacity(EVENTS_RESERVED),
            has_jumped: false,
        }
    }

    /// Whether the last call leapt to another time, as after joining or a stall.
    pub fn has_jumped(&self) -> bool {
        self.has_jumped
    }

    /// Whether the race has ended. It is an error if it did not end as it did on the server.
    pub fn has_ended(&self, feed: &Feed) -> Result<bool, Denial> {
        match feed.end.filter(|end| feed.race == self.race && self.confirmed_frames() >= end.frames) {
            Some(end) if end.hash != self.confirmed.race.hash() => Err(Denial::OutOfStep),
            end => Ok(end.is_some()),
        }
    }

    /// Takes in what the server has confirmed, moves on by `elapsed`, and gives what to send. With no `input`, the
    /// server's bot drives.
    pub fn advance(
        &mut self,
        feed: &Feed,
        round_trip: Duration,
        elapsed: Duration,
        input: Option<Input>,
    ) -> Inputs {
        self.has_jumped = false;
        if feed.race == self.race && feed.frames() > 0 {
            self.confirm(feed);
            let is_current = self.confirmed_frames() == feed.frames() && feed.end.is_none();
            let lead = if self.own_kart.is_some() { round_trip * 4 / 3 + SAFETY } else { SAFETY };
            let lead_ticks = (lead.as_millis() as u32 / TICK_MS).min(MOST_LEAD_TICKS - JUMP_TICKS);
            let wanted_tick = self.confirmed.race.tick + if is_current { lead_ticks } else { 0 };
            self.guess_again(feed, wanted_tick);
            if is_current && self.shown.race.tick < self.confirmed.race.tick + MOST_LEAD_TICKS {
                let nudge = (NUDGE * (wanted_tick as f32 - self.shown.race.tick as f32))
                    .clamp(-MOST_NUDGE, MOST_NUDGE);
                self.go_on(feed, elapsed.mul_f32(1.0 + nudge), input);
            }
        }
        self.tell();
        let latest =
            self.own_inputs.iter().rev().take(INPUTS_RESENT).map(|&(frame, input)| (frame, input.into()));
        Inputs { race: self.race, has_frames: feed.frames(), latest: latest.collect() }
    }

    fn confirmed_frames(&self) -> u32 {
        self.confirmed.race.tick / FRAME_TICKS
    }

    fn confirm(&mut self, feed: &Feed) {
        for frame in (self.confirmed_frames()..feed.frames()).take(MOST_FRAMES_AT_ONCE as usize) {
            self.confirmed.advance(FRAME, &feed.frame(frame));
            self.happened
                .extend(self.confirmed.events.iter().map(|&event| (event, self.confirmed.race.tick)));
        }
        let frames = self.confirmed_frames();
        self.own_inputs.retain(|&(frame, _)| frame >= frames);
    }

    /// Races from the confirmed state to the tick on show.
    fn guess_again(&mut self, feed: &Feed, wanted_tick: u32) {
        let (race, shown_tick) = (&mut self.draft, self.shown.race.tick);
        race.copy_from(&self.confirmed.race);
        self.has_jumped = shown_tick < race.tick || shown_tick + JUMP_TICKS < wanted_tick;
        let tick = if self.has_jumped { wanted_tick } else { shown_tick };
        // What happened during a jump is stale.
        self.happened.retain(|&(_, at)| !self.has_jumped || at + JUMP_TICKS > race.tick);
        let events = &mut self.shown.events;
        events.clear();
        while race.tick < tick {
            race.step(&self.confirmed.course, &guess(feed, self.own_kart, &self.own_inputs, race), events);
            self.happened.extend(events.drain(..).map(|event| (event, race.tick)));
        }
        self.shown.correct(race);
    }

    fn go_on(&mut self, feed: &Feed, elapsed: Duration, input: Option<Input>) {
        let Self { shown, own_kart, own_inputs, .. } = self;
        shown.advance_with(elapsed, |race| {
            let is_driving = own_kart.is_some_and(|kart| race.karts[kart].is_racing());
            let begins_a_frame = is_driving && race.tick.is_multiple_of(FRAME_TICKS);
            own_inputs.extend(input.filter(|_| begins_a_frame).map(|input| (race.tick / FRAME_TICKS, input)));
            guess(feed, *own_kart, own_inputs, race)
        });
        self.happened.extend(shown.events.iter().map(|&event| (event, shown.race.tick)));
    }

    /// A correction can move an event by no more than the lead, so one of a kind within that is the same one.
    fn tell(&mut self) {
        let reach = JUMP_TICKS.max(self.shown.race.tick.saturating_sub(self.confirmed.race.tick));
        self.shown.events.clear();
        for (event, tick) in self.happened.drain(..) {
            if !self.told.iter().any(|&(told, at)| is_alike(told, event) && at.abs_diff(tick) <= reach) {
                self.told.push((event, tick));
                self.shown.events.push(event);
            }
        }
        self.told.retain(|&(_, at)| at + MOST_LEAD_TICKS > self.confirmed.race.tick);
    }
}

/// Everyone else is taken to hold what they last held.
fn guess(
    feed: &Feed,
    own_kart: Option<usize>,
    own_inputs: &VecDeque<(u32, Input)>,
    race: &Race,
) -> [Input; MAX_KARTS] {
    let mut inputs = feed.frame(feed.frames() - 1);
    let own = own_inputs.iter().rfind(|&&(frame, _)| frame <= race.tick / FRAME_TICKS);
    if let Some((kart, &(_, input))) = own_kart.zip(own) {
        inputs[kart] = input;
    }
    inputs
}

fn is_alike(a: Event, b: Event) -> bool {
    match (a, b) {
        (Event::Kart(a, one), Event::Kart(b, other)) => a == b && discriminant(&one) == discriminant(&other),
        _ => a == b,
    }
}
