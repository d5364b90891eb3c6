//! Prediction against the server's own race, over a bad network whose clock is the test's.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use paintkart::content::Track;
use paintkart::net::protocol::{Candidate, End, FRAME, Frames, Inputs, Start};
use paintkart::net::{Denial, Feed, Prediction};
use paintkart::runner::Field;
use paintkart::server::{Contest, Downlink};
use sim::{Bot, Event, Happening, Input};

use super::relay::bad_trip;

const OWN_KART: usize = 15;
const ROUND_TRIP: Duration = Duration::from_millis(150);

struct Wire<T>(Vec<(Duration, T)>);

impl<T> Wire<T> {
    fn arrived(&mut self, now: Duration) -> Vec<T> {
        self.0.extract_if(.., |packet| packet.0 <= now).map(|packet| packet.1).collect()
    }
}

struct Pair {
    contest: Contest,
    downlink: Downlink,
    end: Option<End>,
    feed: Feed,
    client: Prediction,
    up: Wire<Inputs>,
    down: Wire<Frames>,
    now: Duration,
    rng: fastrand::Rng,
}

impl Pair {
    fn new(track: &str, seed: u64) -> Self {
        let course = Track::load(track.as_ref()).unwrap().course;
        let track = Candidate { hash: 0, id: Default::default(), name: Default::default() };
        let start = Start {
            race: 1,
            track,
            field: Field { seed, ..Field::new(1, 16, Some(3), &[]) },
            names: vec![None; 16],
            own_kart: Some(OWN_KART),
        };
        Self {
            contest: Contest::new(&start, Arc::clone(&course)),
            downlink: Downlink::default(),
            end: None,
            feed: Feed::new(&start),
            client: Prediction::new(&start, course),
            up: Wire(Vec::new()),
            down: Wire(Vec::new()),
            now: Duration::ZERO,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    fn serve(&mut self) {
        self.now += FRAME;
        for inputs in self.up.arrived(self.now) {
            self.downlink.acknowledge(inputs.has_frames, &self.contest);
            self.contest.hear(OWN_KART, &inputs.latest);
        }
        if self.end.is_none() {
            self.end = self.contest.step();
            let (backlog, datagram) = self.downlink.due(&self.contest, self.end.is_some());
            self.down.0.extend(backlog.into_iter().map(|frames| (self.now + ROUND_TRIP, frames)));
            self.down.0.extend(bad_trip(&mut self.rng).map(|delay| self.now + delay).zip(datagram));
        }
    }

    /// A frame at each end. Returns whether the client has seen the race end.
    fn frame(&mut self, input: Option<Input>) -> bool {
        self.serve();
        // The client's frames fall between the server's.
        let now = self.now + FRAME / 2;
        self.down.arrived(now).iter().for_each(|frames| self.feed.add(frames));
        self.feed.end = self.end.filter(|end| end.frames == self.feed.frames());
        let inputs = self.client.advance(&self.feed, ROUND_TRIP, FRAME, input);
        self.up.0.extend(bad_trip(&mut self.rng).map(|delay| (now + delay, inputs)));
        self.client.has_ended(&self.feed).unwrap()
    }

    fn bot(&self) -> Bot {
        Bot::new(OWN_KART, self.contest.race.setup.tuning.skills[3], 0)
    }

    fn drive(&mut self, bot: &mut Bot) -> bool {
        self.frame(Some(bot.think(&self.client.shown.race, &self.client.shown.course)))
    }
}

#[test]
fn over_a_bad_network_the_race_is_smooth_tells_each_event_once_and_ends_as_the_servers_does() {
    for (seed, track) in (1..).zip(["meadow-run", "lighthouse-loop", "pine-slalom"]) {
        let (mut pair, mut told, mut jumps) = (Pair::new(track, seed), Vec::<Event>::new(), 0);
        let (mut bot, mut own_jolts, mut other_jolts, mut paths) =
            (pair.bot(), Vec::new(), Vec::new(), Vec::<[Vec2; 16]>::new());
        while !pair.drive(&mut bot) {
            let shown = &pair.client.shown;
            told.extend(&shown.events);
            if pair.end.is_none() && shown.race.has_started() {
                jumps += usize::from(pair.client.has_jumped());
                paths.push(std::array::from_fn(|kart| shown.pose(kart).position));
            }
        }
        // How far each frame's step is from the last. A crash offline gives as much as a kart's speed, 12 px.
        for [a, b, c] in paths.array_windows() {
            let jolt = |kart: usize| (c[kart] - b[kart]).distance(b[kart] - a[kart]);
            own_jolts.push(jolt(OWN_KART));
            other_jolts.extend((0..OWN_KART).map(jolt));
        }
        let [own, others] = [own_jolts, other_jolts].map(|mut jolts| {
            jolts.sort_by(f32::total_cmp);
            [jolts[jolts.len() / 2], jolts[jolts.len() * 99 / 100]]
        });
        println!("{track}: own kart {own:.1?} px, others {others:.1?} px, at the median and p99");
        assert!(
            jumps == 0 && own[0] < 2.0 && own[1] < 12.0 && others[0] < 2.0 && others[1] < 12.0,
            "{jumps} {own:?} {others:?}"
        );

        assert_eq!(pair.client.confirmed.race, pair.contest.race);
        let count = |wanted: Event| told.iter().filter(|&&event| event == wanted).count();
        assert_eq!([3, 2, 1, 0].map(|seconds| count(Event::Countdown(seconds))), [1; 4]);
        assert_eq!(
            [Happening::StartBoost, Happening::Finished]
                .map(|happening| count(Event::Kart(OWN_KART, happening))),
            [1; 2]
        );
    }
}

#[test]
fn the_own_kart_answers_on_the_next_frame_and_the_server_follows() {
    let mut pair = Pair::new("meadow-run", 4);
    (0..100).for_each(|_| _ = pair.frame(Some(Input::default())));
    pair.frame(Some(Input::analog(1.0, 0.0)));
    let throttles =
        |pair: &Pair| [&pair.client.shown.race, &pair.contest.race].map(|race| race.karts[OWN_KART].throttle);
    assert_eq!(throttles(&pair), [1.0, 0.0]);
    (0..8).for_each(|_| _ = pair.frame(Some(Input::analog(1.0, 0.0))));
    assert_eq!(throttles(&pair), [1.0, 1.0]);
}

#[test]
fn a_bot_drives_through_a_stall_and_the_player_takes_over_again() {
    let mut pair = Pair::new("meadow-run", 5);
    (0..90).for_each(|_| _ = pair.frame(Some(Input::default())));
    (0..400).for_each(|_| pair.serve());
    let speed = |pair: &Pair| pair.contest.race.karts[OWN_KART].speed();
    assert!(speed(&pair) > 100.0);
    let told: usize =
        (0..3).map(|_| (pair.frame(Some(Input::default())), pair.client.shown.events.len()).1).sum();
    assert!(told < 30, "what it missed is not played all at once: {told}");
    (0..100).for_each(|_| _ = pair.frame(Some(Input::default())));
    assert!(speed(&pair) < 20.0);
}

#[test]
fn a_race_that_ends_otherwise_than_the_servers_gives_no_result() {
    let mut pair = Pair::new("meadow-run", 6);
    while !pair.frame(None) {}
    pair.feed.end.iter_mut().for_each(|end| end.hash ^= 1);
    assert_eq!(pair.client.has_ended(&pair.feed), Err(Denial::OutOfStep));
}
