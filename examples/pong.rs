//! Pong against the machine. Hit the ball with a moving paddle to curl it past your rival.

use std::process::ExitCode;

use blit::Color;
use engine::arcade::{self, Arcade, Play, SCREEN};
use engine::{Actor, AtEdge, Bounds, Hull, Key, Ramp, Rng, Sound, Vec2, paint, sketch, vec2};

/// The walls. The ends are off the screen, so that the ball can go out.
const COURT: [Vec2; 2] = [vec2(-100.0, 20.0), vec2(SCREEN.x + 100.0, SCREEN.y - 6.0)];
const CENTRE: Vec2 = vec2(SCREEN.x / 2.0, (COURT[0].y + COURT[1].y) / 2.0);
const PADDLE: Vec2 = vec2(6.0, 34.0);
const PADDLE_SPEED: f32 = 220.0;
const FIRST_SPEED: f32 = 160.0;
const TOP_SPEED: f32 = 460.0;
/// The ball never climbs more steeply than this, so it always crosses the court.
const STEEPEST: f32 = 1.2;

const BALL: &str = "
    ..***..
    .*##**.
    *###**+
    *##***+
    ***=*++
    .**+++.
    ..+++..";

pub struct Pong {
    pub ball: Actor,
    pub player: Actor,
    pub rival: Actor,
    court: Actor,
    /// Until the next serve.
    wait_seconds: f32,
    rally: usize,
    /// The player's goals. Each makes the rival and the serve faster.
    goals: u32,
    /// A scale that the rally climbs. Each note rings on under the next.
    notes: [Sound; 8],
    wall: Sound,
    goal: Sound,
    miss: Sound,
}

impl Arcade for Pong {
    const TITLE: &str = "Pong";
    const HELP: &str = "THE ARROWS MOVE YOUR PADDLE\nHIT ON THE MOVE TO CURL THE BALL";

    fn new(_: &mut Rng) -> Self {
        let ball = Actor::new(&sketch(Ramp::GOLD, BALL), CENTRE);
        Self {
            ball: Actor { hull: Hull::Circle, bounds: walls(AtEdge::Bounce), z: 1, ..ball },
            player: paddle(Ramp::BLUE, 16.0),
            rival: paddle(Ramp::PINK, SCREEN.x - 16.0),
            court: Actor { z: -1, ..Actor::new(&paint(SCREEN, 1, |at, _| court(at)), SCREEN / 2.0) },
            wait_seconds: 1.0,
            rally: 0,
            goals: 0,
            notes: ["C4", "D4", "E4", "G4", "A4", "C5", "D5", "E5"].map(|note| Sound::chime(note, 1.2)),
            wall: Sound::chime("G3", 0.7),
            goal: Sound::chime("C5 E5 G5 C6", 0.5),
            miss: Sound::zap(400.0, 50.0, 0.7),
        }
    }

    fn update(&mut self, play: &mut Play) {
        let push = play.keys.axis(&[Key::Up, Key::Left], &[Key::Down, Key::Right]);
        slide(&mut self.player, push * PADDLE_SPEED, play.seconds);
        self.move_rival(play.seconds);
        if self.wait_seconds > 0.0 {
            return self.prepare_serve(play);
        }
        self.fly(play);
        let is_coming = self.ball.velocity.x < 0.0;
        if self.ball.overlaps(if is_coming { &self.player } else { &self.rival }) {
            self.strike(is_coming, play);
        }
        if !(0.0..SCREEN.x).contains(&self.ball.position.x) {
            self.end_rally(is_coming, play);
        }
    }

    fn actors(&self) -> impl IntoIterator<Item = &Actor> {
        [&self.court, &self.player, &self.rival, &self.ball]
    }
}

impl Pong {
    /// It follows the ball and never looks ahead, which is why a curl beats it.
    fn move_rival(&mut self, seconds: f32) {
        let target = if self.ball.velocity.x > 0.0 { self.ball.position.y } else { CENTRE.y };
        let fastest = 85.0 + 14.0 * self.goals as f32;
        let speed = (9.0 * (target - self.rival.position.y)).clamp(-fastest, fastest);
        slide(&mut self.rival, speed, seconds);
    }

    fn prepare_serve(&mut self, play: &mut Play) {
        self.wait_seconds -= play.seconds;
        self.ball.is_visible = self.wait_seconds % 0.3 < 0.2;
        if self.wait_seconds <= 0.0 {
            let slope = play.between(0.15, 0.45) * if play.random.bool() { 1.0 } else { -1.0 };
            let speed = (FIRST_SPEED + 10.0 * self.goals as f32).min(TOP_SPEED);
            self.ball.velocity = vec2(-1.0, slope).normalize() * speed;
        }
    }

    fn fly(&mut self, play: &mut Play) {
        let ball = &mut self.ball;
        let curled = Vec2::from_angle(0.045 * ball.spin * play.seconds).rotate(ball.velocity);
        if curled.y.abs() < STEEPEST * curled.x.abs() {
            ball.velocity = curled;
        }
        ball.spin *= 1.0 - 0.5 * play.seconds;
        ball.update(play.seconds);
        let trail = if ball.spin.abs() > 6.0 { Ramp::RED } else { Ramp::GOLD };
        let drift = play.any_way() * (6.0 + ball.spin.abs());
        play.spark(trail, ball.position - ball.velocity.normalize() * 5.0, drift);
        if ball.met_edge {
            ball.spin *= -0.5;
            play.sound(&self.wall, ball.position);
            play.explode(Ramp::GOLD, ball.position, 7.0);
        }
    }

    fn strike(&mut self, is_player: bool, play: &mut Play) {
        let (paddle, ramp) = if is_player { (&self.player, Ramp::BLUE) } else { (&self.rival, Ramp::PINK) };
        let ball = &mut self.ball;
        let (way, speed) = (-ball.velocity.x.signum(), (ball.velocity.length() * 1.06).min(TOP_SPEED));
        // The further from the paddle's middle, the steeper it leaves.
        let slope = 1.5 * (ball.position.y - paddle.position.y) / PADDLE.y;
        ball.velocity = vec2(way, slope).normalize() * speed;
        ball.spin = way * paddle.velocity.y / 11.0;
        play.sound(&self.notes[self.rally % self.notes.len()], ball.position);
        play.explode(ramp, ball.position, 14.0);
        self.rally += 1;
        if is_player {
            play.award(5 * (self.rally as u32 + 1), ball.position + vec2(16.0, 0.0));
        }
    }

    fn end_rally(&mut self, is_lost: bool, play: &mut Play) {
        let at = self.ball.position;
        play.explode(if is_lost { Ramp::RED } else { Ramp::GREEN }, at, 50.0);
        play.sound(if is_lost { &self.miss } else { &self.goal }, at);
        if is_lost {
            play.lose_life();
        } else {
            self.goals += 1;
            play.award(100 * self.goals, at);
            play.announce("GOAL!");
        }
        (self.ball.position, self.ball.velocity, self.ball.spin) = (CENTRE, Vec2::ZERO, 0.0);
        (self.rally, self.wait_seconds) = (0, 1.4);
    }
}

fn walls(at_edge: AtEdge) -> Option<Bounds> {
    Some(Bounds { low: COURT[0], high: COURT[1], at_edge })
}

/// Eases a paddle towards a speed, so that a tap moves it only a little.
fn slide(paddle: &mut Actor, speed: f32, seconds: f32) {
    paddle.velocity.y += (speed - paddle.velocity.y) * 20.0 * seconds;
    paddle.update(seconds);
}

fn paddle(ramp: Ramp, x: f32) -> Actor {
    let frames = paint(PADDLE, 1, |at, _| match PADDLE / 2.0 - at.abs() {
        inset if inset.max_element() < 1.0 => Color::CLEAR,
        inset if (4.0..5.0).contains(&inset.y) => ramp.at(0.25),
        _ => ramp.at(0.95 - 0.22 * (at.x + 1.5).abs().min(3.0)),
    });
    Actor { bounds: walls(AtEdge::Stop), ..Actor::new(&frames, vec2(x, CENTRE.y)) }
}

/// Each half is lit in its paddle's colour.
fn court(from_middle: Vec2) -> Color {
    let at = from_middle + SCREEN / 2.0 - CENTRE;
    let ramp = if at.x < 0.0 { Ramp::BLUE } else { Ramp::PINK };
    let to_wall = COURT[1].y - CENTRE.y - at.y.abs();
    let is_net = at.x.abs() < 1.0 && (at.y.abs() + 3.0) % 10.0 < 6.0 && at.length() > 32.0;
    let is_ring = [vec2(0.0, 32.0), vec2(SCREEN.x / 2.0, 56.0)]
        .iter()
        .any(|ring| (vec2(at.x.abs() - ring.x, at.y).length() - ring.y).abs() < 0.7);
    let is_grid = (at.abs() + 8.0).rem_euclid(Vec2::splat(16.0)).min_element() < 1.0;
    let glow = (at.x.abs() / 16.0 + 0.5).floor() * 9.0 + (12.0 - to_wall).max(0.0) * 9.0;
    let light = match to_wall {
        ..-3.0 => Color::CLEAR,
        ..0.0 => ramp.at(0.9 + to_wall / 4.0),
        _ if is_net || is_ring => ramp.at(0.25).faded(190),
        _ => ramp.at(0.0).faded((40.0 + glow + if is_grid { 50.0 } else { 0.0 }) as u8),
    };
    light.over(Color::hex(0x06_0614))
}

fn main() -> ExitCode {
    arcade::run::<Pong>()
}
