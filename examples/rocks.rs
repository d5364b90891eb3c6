//! Rocks: turn, thrust and fire in a sky that wraps round. Each rock splits in two, and then again.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::process::ExitCode;

use blit::Color;
use engine::arcade::{self, Arcade, Play, SCREEN, night_sky, screen};
use engine::{Actor, AtEdge, Frames, Group, Hull, Key, Ramp, Rng, Sound, Vec2, paint, sketch, vec2};

/// Radians a second.
const TURN_RATE: f32 = 4.2;
const THRUST: f32 = 190.0;
const SHOT_SPEED: f32 = 250.0;
/// A new ship cannot be hurt for this long.
const SAFE_SECONDS: f32 = 2.5;
/// For each size of rock, from the largest.
const WIDTHS: [f32; 3] = [42.0, 24.0, 13.0];
const POINTS: [u32; 3] = [20, 50, 100];

const SHIP: &str = "
    +**#...........
    .=+**#.........
    ..=++**#.......
    ..-=++***#.....
    .**++******#...
    =+***##oo**###.
    =+*###ooo######
    =++**##oo**+++.
    .++=+++++++=...
    ..-==++++=.....
    ..-==++=.......
    .-==+=.........
    ==++...........";
const FLAME: &str = "
    ......=++ .......=+ .....==++
    ...=++**# .....=+*# ..==++**#
    =++**#### ...=+**## .=+**####
    ...=++**# .....=+*# ..==++**#
    ......=++ .......=+ .....==++";
const SHOT: &str = ".+*+. \n +###+ \n *###* \n +###+ \n .+*+.";

pub struct Rocks {
    pub ship: Actor,
    pub rocks: Group,
    pub shots: Group,
    pub wave: u32,
    flame: Actor,
    sky: Group,
    /// For each size, a few rocks to choose from.
    looks: [[Frames; 3]; 3],
    /// Until a wrecked ship is replaced.
    wreck_seconds: f32,
    laser: Sound,
    rumble: Sound,
    cracks: [Sound; 3],
    blast: Sound,
}

impl Arcade for Rocks {
    const TITLE: &str = "Rocks";
    const HELP: &str = "LEFT AND RIGHT TURN   UP THRUSTS\nSPACE OR DOWN FIRES";
    const SPARKS_AT_EDGE: AtEdge = AtEdge::Wrap;

    fn new(random: &mut Rng) -> Self {
        let flame = Actor::new(&sketch(Ramp::GOLD, FLAME), Vec2::ZERO);
        let mut game = Self {
            ship: new_ship(),
            rocks: Group::default(),
            shots: Group::default(),
            wave: 0,
            // Its origin is well past its own end, at the middle of the ship.
            flame: wrapping(Actor { origin: vec2(16.0, 2.5), frames_per_second: 20.0, ..flame }),
            sky: night_sky(Ramp::BLUE, random),
            looks: WIDTHS.map(|width| std::array::from_fn(|_| tumbling_rock(width, random))),
            wreck_seconds: 0.0,
            laser: Sound::zap(1400.0, 350.0, 0.16),
            rumble: Sound::boom(350.0, 0.3),
            cracks: [(1200.0, 0.9), (2400.0, 0.55), (5000.0, 0.3)]
                .map(|(hz, seconds)| Sound::boom(hz, seconds)),
            blast: Sound::boom(1800.0, 1.6),
        };
        game.flame.is_visible = false;
        game.next_wave(random);
        game
    }

    fn update(&mut self, play: &mut Play) {
        for group in [&mut self.sky, &mut self.rocks, &mut self.shots] {
            group.update(play.seconds);
        }
        if self.ship.is_visible {
            self.fly(play);
            self.fire(play);
            self.crash(play);
        } else {
            self.wreck_seconds -= play.seconds;
            if self.wreck_seconds <= 0.0 {
                self.ship = new_ship();
            }
        }
        while let Some((rock, _)) = self.rocks.take_pair(&mut self.shots) {
            play.award(POINTS[size_of_rock(&rock)], rock.position);
            self.split(&rock, play);
        }
        if self.rocks.is_empty() {
            self.next_wave(play.random);
            play.announce(format!("WAVE {}", self.wave));
        }
    }

    fn actors(&self) -> impl IntoIterator<Item = &Actor> {
        [&self.sky, &self.rocks, &self.shots].into_iter().flatten().chain([&self.flame, &self.ship])
    }
}

impl Rocks {
    /// The rocks start in a wide ring round the ship.
    fn next_wave(&mut self, random: &mut Rng) {
        self.wave += 1;
        let count = (3 + self.wave).min(9);
        for index in 0..count {
            let way = Vec2::from_angle(TAU * (index as f32 + 0.2 + 0.6 * random.f32()) / count as f32);
            self.add_rock(0, self.ship.position + way * SCREEN * 0.45, random);
        }
    }

    fn add_rock(&mut self, size: usize, at: Vec2, random: &mut Rng) {
        let speed = (14.0 + 13.0 * size as f32 + 2.0 * self.wave as f32) * (1.0 + 0.6 * random.f32());
        self.rocks.push(wrapping(Actor {
            velocity: Vec2::from_angle(TAU * random.f32()) * speed,
            frames_per_second: 6.0 + speed / 4.0,
            hull: Hull::Mask,
            ..Actor::new(&self.looks[size][random.usize(..3)], at)
        }));
    }

    fn fly(&mut self, play: &mut Play) {
        let ship = &mut self.ship;
        let (nose, is_thrusting) = (Vec2::from_angle(ship.angle), play.keys.is_down(&[Key::Up]));
        ship.spin = TURN_RATE * play.keys.axis(&[Key::Left], &[Key::Right]);
        if is_thrusting {
            ship.velocity += nose * THRUST * play.seconds;
            if play.every(0.03) {
                let velocity = ship.velocity - 110.0 * nose + 25.0 * play.any_way();
                play.spark(Ramp::GOLD, ship.position - 12.0 * nose, velocity);
            }
            if play.every(0.1) {
                play.sound(&self.rumble, ship.position);
            }
        }
        ship.update(play.seconds);
        let is_blinking = ship.age_seconds < SAFE_SECONDS && ship.age_seconds % 0.24 > 0.12;
        ship.tint = Color::WHITE.faded(if is_blinking { 90 } else { 255 });
        self.flame.update(play.seconds);
        (self.flame.position, self.flame.angle) = (ship.position, ship.angle);
        self.flame.is_visible = is_thrusting;
    }

    fn fire(&mut self, play: &mut Play) {
        let triggers = [Key::Space, Key::Down];
        // Tapping fires faster than holding.
        let is_loaded = self.shots.iter().all(|shot| shot.age_seconds > 0.28);
        if play.keys.was_pressed(&triggers) || (is_loaded && play.keys.is_down(&triggers)) {
            let nose = Vec2::from_angle(self.ship.angle);
            self.shots.push(wrapping(Actor {
                velocity: self.ship.velocity + SHOT_SPEED * nose,
                life_seconds: 0.75,
                fade_seconds: 0.12,
                hull: Hull::Circle,
                ..Actor::new(&sketch(Ramp::GREEN, SHOT), self.ship.position + 8.0 * nose)
            }));
            play.sound(&self.laser, self.ship.position);
        }
    }

    fn crash(&mut self, play: &mut Play) {
        if self.ship.age_seconds >= SAFE_SECONDS
            && let Some(rock) = self.rocks.take_touching(&self.ship)
        {
            self.split(&rock, play);
            play.explode(Ramp::BLUE, self.ship.position, 55.0);
            play.sound(&self.blast, self.ship.position);
            play.lose_life();
            (self.ship.is_visible, self.flame.is_visible, self.wreck_seconds) = (false, false, 1.3);
        }
    }

    fn split(&mut self, rock: &Actor, play: &mut Play) {
        let size = size_of_rock(rock);
        play.explode(Ramp::STONE, rock.position, WIDTHS[size]);
        play.explode(Ramp::GOLD, rock.position, 0.7 * WIDTHS[size]);
        play.sound(&self.cracks[size], rock.position);
        if size + 1 < WIDTHS.len() {
            let apart = play.any_way() * WIDTHS[size] / 4.0;
            self.add_rock(size + 1, rock.position + apart, play.random);
            self.add_rock(size + 1, rock.position - apart, play.random);
        }
    }
}

fn wrapping(actor: Actor) -> Actor {
    Actor { bounds: screen(AtEdge::Wrap), ..actor }
}

fn new_ship() -> Actor {
    let ship = Actor::new(&sketch(Ramp::BLUE, SHIP), SCREEN / 2.0);
    wrapping(Actor { angle: -FRAC_PI_2, drag: 0.7, hull: Hull::Mask, z: 1, ..ship })
}

fn size_of_rock(rock: &Actor) -> usize {
    WIDTHS.iter().filter(|&&width| width > rock.frames[0].width() as f32).count()
}

/// One whole turn of a chipped, cratered ball. It turns by frames, so that its light stays at the top left.
fn tumbling_rock(width: f32, random: &mut Rng) -> Frames {
    let mut scatter = |index: usize, count: f32, near: f32, far: f32| {
        Vec2::from_angle(TAU * (index as f32 + 0.7 * random.f32()) / count)
            * (near + (far - near) * random.f32())
    };
    // Each face is a flat cut, given by the point of it that is nearest the middle.
    let faces: [Vec2; 9] = std::array::from_fn(|index| scatter(index, 9.0, 0.78, 0.95));
    let craters: [Vec2; 3] = std::array::from_fn(|index| scatter(index, 3.0, 0.25, 0.55));
    let (sun, way) = (vec2(-0.6, -0.8), if random.bool() { TAU } else { -TAU });
    paint(Vec2::splat(width), 60, |pixel, turn| {
        let (at, axis) = (2.0 * pixel / width, Vec2::from_angle(way * turn));
        let (local, local_sun) = (axis.rotate(at), axis.rotate(sun));
        let reach = |face: &Vec2| local.dot(*face) / face.length_squared();
        let face =
            faces.iter().fold(faces[0], |far, face| if reach(face) > reach(&far) { *face } else { far });
        let mut dents = craters.iter().map(|crater| (local - *crater) / (0.36 - 0.35 * crater.length()));
        let light = match dents.find(|dent| dent.length() < 1.0) {
            _ if reach(&face) > 1.0 || at.length() > 1.0 => return Color::CLEAR,
            _ if reach(&face) > 0.74 => 0.5 + 0.48 * face.dot(local_sun),
            Some(dent) => 0.28 - 0.42 * dent.dot(local_sun),
            None => 0.53 + 0.3 * at.dot(sun),
        };
        Ramp::STONE.at(light.max(0.15))
    })
}

fn main() -> ExitCode {
    arcade::run::<Rocks>()
}
