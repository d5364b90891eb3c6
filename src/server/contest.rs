//! The true race. It runs on time with whatever inputs have come, and tells everyone which those were.

use std::sync::Arc;

use sim::{Bot, Course, Event, Input, MAX_KARTS, Race};

use crate::net::protocol::{End, FRAME_TICKS, Frames, MOST_FRAMES, Packed, Start};

/// A player's last input holds for this many frames of silence, and then a bot drives.
const PATIENCE: u32 = 12;

/// Inputs are kept for this many frames to come.
const QUEUE: usize = 64;

/// A datagram repeats at most this many frames, which keeps sixteen karts under 20 kB a second.
const FRAMES_A_DATAGRAM: u32 = 12;

/// With sixteen karts, this many fill a message.
const FRAMES_A_MESSAGE: u32 = 1300;

struct Wheel {
    /// Each with its frame, at that frame's place in the ring.
    queued: [Option<(u32, Input)>; QUEUE],
    /// The newest that is due, with its frame.
    held: Option<(u32, Input)>,
    frames_unheard: u32,
    bot: Option<Bot>,
    skill: usize,
}

pub struct Contest {
    pub race: Race,
    number: u32,
    course: Arc<Course>,
    wheels: Vec<Wheel>,
    raced: Vec<Packed>,
    events: Vec<Event>,
}

impl Contest {
    pub fn new(start: &Start, course: Arc<Course>) -> Self {
        let wheel = |skill| Wheel { queued: [None; QUEUE], held: None, frames_unheard: 0, bot: None, skill };
        Self {
            race: Race::new(&course, start.field.setup()),
            wheels: start.field.entrants.iter().map(|entrant| wheel(entrant.driver.skill())).collect(),
            number: start.race,
            raced: Vec::new(),
            events: Vec::new(),
            course,
        }
    }

    pub fn frames(&self) -> u32 {
        self.race.tick / FRAME_TICKS
    }

    pub fn hear(&mut self, kart: usize, inputs: &[(u32, Packed)]) {
        let (now, wheel) = (self.frames(), &mut self.wheels[kart]);
        for &(frame, input) in inputs {
            match frame.checked_sub(now) {
                Some(ahead) if ahead < QUEUE as u32 => {
                    wheel.queued[frame as usize % QUEUE] = Some((frame, input.into()))
                }
                // Too late for its own frame, it is still the player's last word.
                None if wheel.held.is_none_or(|(held, _)| held < frame) => {
                    (wheel.held, wheel.frames_unheard) = (Some((frame, input.into())), 0)
                }
                _ => {}
            }
        }
    }

    /// Races one frame, and gives the end if that was the last.
    pub fn step(&mut self) -> Option<End> {
        let (now, Self { race, course, wheels, raced, events, .. }) = (self.frames(), self);
        let mut inputs = [Input::default(); MAX_KARTS];
        for (kart, wheel) in wheels.iter_mut().enumerate() {
            let due = wheel.queued[now as usize % QUEUE].filter(|&(frame, _)| frame == now);
            (wheel.held, wheel.frames_unheard) =
                (due.or(wheel.held), if due.is_some() { 0 } else { wheel.frames_unheard + 1 });
            inputs[kart] = match wheel
                .held
                .filter(|_| wheel.frames_unheard <= PATIENCE && race.karts[kart].is_racing())
            {
                Some((_, input)) => {
                    wheel.bot = None;
                    input
                }
                None => {
                    let new = || Bot::new(kart, race.setup.tuning.skills[wheel.skill - 1], race.setup.seed);
                    wheel.bot.get_or_insert_with(new).think(race, course)
                }
            };
            raced.push(inputs[kart].into());
        }
        events.clear();
        (0..FRAME_TICKS).for_each(|_| race.step(course, &inputs, events));
        let has_ended = race.is_over() || race.is_hopeless(course) || now + 1 == MOST_FRAMES;
        has_ended.then(|| End { frames: now + 1, hash: race.hash() })
    }

    fn since(&self, first: u32) -> Frames {
        let inputs = &self.raced[first as usize * self.wheels.len()..];
        let most = FRAMES_A_MESSAGE as usize * self.wheels.len();
        Frames { race: self.number, first, inputs: inputs[..inputs.len().min(most)].into() }
    }
}

/// How much of a race one client has, or is sure to get.
#[derive(Default)]
pub struct Downlink {
    frames: u32,
}

impl Downlink {
    pub fn acknowledge(&mut self, frames: u32, contest: &Contest) {
        self.frames = self.frames.max(frames.min(contest.frames()));
    }

    /// What to send on the stream, and what as a datagram. At the end, all that is left goes on the stream.
    pub fn due(&mut self, contest: &Contest, has_ended: bool) -> (Vec<Frames>, Option<Frames>) {
        if contest.frames() - self.frames <= FRAMES_A_DATAGRAM && !has_ended {
            return (Vec::new(), Some(contest.since(self.frames)));
        }
        // A long backlog goes a message a frame, so that it does not fill the client's queue.
        let firsts = (self.frames..contest.frames()).step_by(FRAMES_A_MESSAGE as usize).take(if has_ended {
            usize::MAX
        } else {
            1
        });
        let backlog = Vec::from_iter(firsts.map(|first| contest.since(first)));
        self.frames = contest.frames().min(self.frames + backlog.len() as u32 * FRAMES_A_MESSAGE);
        (backlog, None)
    }
}
