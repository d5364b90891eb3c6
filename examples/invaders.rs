//! Invaders: hold off the marching rows from behind four crumbling shields.

use std::process::ExitCode;

use blit::Color;
use engine::arcade::{self, Arcade, Play, SCREEN, night_sky, screen};
use engine::{Actor, AtEdge, Frames, Group, Hull, Key, Ramp, Rng, Sound, Vec2, paint, sketch, vec2};

const GROUND: f32 = SCREEN.y - 10.0;
const COLUMNS: usize = 10;
/// Each row's kind of invader, from the top.
const ROWS: [usize; 5] = [0, 1, 1, 2, 2];
const RAMPS: [Ramp; 3] = [Ramp::PINK, Ramp::GOLD, Ramp::GREEN];
const POINTS: [u32; 3] = [30, 20, 10];

/// Two frames for each kind.
const INVADERS: &str = "
    ....*##*.... ....*##*.... *..........* ............ ..#......#.. .#........#.
    ..**####**.. ..**####**.. **..*##*..** ....*##*.... ...*....*... ..*......*..
    .+**#oo#**+. .+**oo##**+. +**######**+ ..*######*.. .**######**. .**######**.
    .++*#oo#*++. .++*oo##*++. .+*#o**o#*+. .**#o**o#**. **#oo**oo#** **#oo**oo#**
    .=++****++=. .=++****++=. ..+*o++o*+.. **+*o++o*+** +***o**o***+ +**o****o**+
    ..=+=++=+=.. ..=+=++=+=.. ...++++++... *+.++++++.+* =++++++++++= =++++++++++=
    ..+..+.+..+. .+..+.+..+.. ....=#.#.... +...#.#=...+ .=+o#oo#o+=. .=+#o##o#+=.
    .=..=..=...= =...=..=..=. ...=....=... .....==..... =+..====..+= ..+=....=+..";
const SAUCER: &str = "
    .......*##*....... .......*##*.......
    .....+*###**+..... .....+*###**+.....
    ..=+++******+++=.. ..=+++******+++=..
    ++#++-++#++-++#+++ +++-++#++-++#++-++
    .==++++++++++++==. .==++++++++++++==.
    ....-=*=--=*=-.... ....-=#=--=#=-....";
const CANNON: &str = "
    .......#.......
    ......*#+......
    ......*#+......
    .#..=*###+=..*.
    .*=+**#o#*++=+.
    ***********++++
    +++++++++++====
    .-=-=-=-=-=-=-.";
const BOMB: &str = "
    .+... ...+.
    ..+.. ..+..
    ...*. .*...
    .+*+. .+*+.
    +*#*+ +###+
    +###+ *###*
    .+*+. .***.";
const CRATER: &str = "
    #..#..#
    ..###..
    .######
    ######.
    .#####.
    #.###.#
    .#.#.#.";

pub struct Invaders {
    pub cannon: Actor,
    pub invaders: Group,
    pub shields: Group,
    pub shots: Group,
    pub bombs: Group,
    pub saucers: Group,
    pub wave: u32,
    scenery: Group,
    kinds: [Frames; 3],
    stride: f32,
    steps: usize,
    until_step_seconds: f32,
    /// Everything holds still until a wrecked cannon is replaced.
    wreck_seconds: f32,
    beat: [Sound; 4],
    laser: Sound,
    pop: Sound,
    blast: Sound,
    siren: Sound,
}

impl Arcade for Invaders {
    const TITLE: &str = "Invaders";
    const HELP: &str = "LEFT AND RIGHT MOVE   SPACE OR UP FIRES";

    fn new(random: &mut Rng) -> Self {
        let mut scenery = night_sky(Ramp::PINK, random);
        scenery.push(Actor { z: -1, ..Actor::new(&paint(SCREEN, 1, |at, _| land(at)), SCREEN / 2.0) });
        let cannon = Actor::new(&sketch(Ramp::BLUE, CANNON), vec2(SCREEN.x / 2.0, GROUND - 4.0));
        let mut game = Self {
            cannon: Actor { hull: Hull::Mask, bounds: screen(AtEdge::Stop), ..cannon },
            invaders: Group::default(),
            shields: Group::default(),
            shots: Group::default(),
            bombs: Group::default(),
            saucers: Group::default(),
            wave: 0,
            scenery,
            kinds: [0, 1, 2].map(|kind| sketch(RAMPS[kind], INVADERS)[2 * kind..][..2].into()),
            stride: 0.0,
            steps: 0,
            until_step_seconds: 0.0,
            wreck_seconds: 0.0,
            beat: ["A2", "C3", "B2", "E2"].map(|note| Sound::beep(note, 0.07)),
            laser: Sound::zap(1800.0, 300.0, 0.2),
            pop: Sound::boom(5000.0, 0.3),
            blast: Sound::boom(1800.0, 1.2),
            siren: Sound::chime("E6 Bb5", 0.2),
        };
        game.next_wave();
        game
    }

    fn update(&mut self, play: &mut Play) {
        self.scenery.update(play.seconds);
        self.wreck_seconds -= play.seconds;
        self.cannon.is_visible = self.wreck_seconds <= 0.0;
        if !self.cannon.is_visible {
            return;
        }
        for group in [&mut self.shots, &mut self.bombs, &mut self.saucers] {
            group.update(play.seconds);
        }
        self.steer(play);
        self.march(play);
        self.attack(play);
        self.crumble(play);
        self.score_hits(play);
        let has_landed = self.invaders.iter().any(|invader| invader.position.y > GROUND - 10.0);
        if has_landed || self.bombs.take_touching(&self.cannon).is_some() {
            play.explode(Ramp::BLUE, self.cannon.position, 45.0);
            play.sound(&self.blast, self.cannon.position);
            play.lose_life();
            play.lives = if has_landed { 0 } else { play.lives };
            (self.cannon.is_visible, self.wreck_seconds) = (false, 1.2);
            self.bombs.clear();
        } else if self.invaders.is_empty() {
            self.next_wave();
            play.announce(format!("WAVE {}", self.wave));
        }
    }

    fn actors(&self) -> impl IntoIterator<Item = &Actor> {
        let groups = [&self.scenery, &self.shields, &self.invaders, &self.saucers, &self.shots, &self.bombs];
        groups.into_iter().flatten().chain([&self.cannon])
    }
}

impl Invaders {
    /// Each wave starts lower, and has new shields.
    fn next_wave(&mut self) {
        self.wave += 1;
        let corner = vec2(93.0, 32.0 + 6.0 * self.wave.min(6) as f32);
        let invader = |index: usize| {
            let place = vec2((index % COLUMNS) as f32 * 22.0, (index / COLUMNS) as f32 * 14.0);
            Actor { frames_per_second: 1.0, ..Actor::new(&self.kinds[ROWS[index / COLUMNS]], corner + place) }
        };
        self.invaders = (0..COLUMNS * ROWS.len()).map(invader).collect();
        self.shields = [72.0, 152.0, 232.0, 312.0].into_iter().map(shield).collect();
        (self.stride, self.until_step_seconds) = (4.0, 0.6);
        self.bombs.clear();
    }

    fn steer(&mut self, play: &mut Play) {
        self.cannon.velocity.x = 115.0 * play.keys.axis(&[Key::Left], &[Key::Right]);
        self.cannon.update(play.seconds);
        let is_loaded = self.shots.iter().all(|shot| shot.age_seconds > 0.45);
        if is_loaded && play.keys.is_down(&[Key::Space, Key::Up]) {
            let frames = sketch(Ramp::BLUE, "# \n # \n # \n * \n * \n +");
            self.shots.push(missile(&frames, self.cannon.position - vec2(0.0, 7.0), vec2(0.0, -280.0)));
            play.sound(&self.laser, self.cannon.position);
        }
    }

    fn march(&mut self, play: &mut Play) {
        self.until_step_seconds -= play.seconds;
        if self.until_step_seconds > 0.0 {
            return;
        }
        self.until_step_seconds = 0.035 + 0.04 * self.invaders.len() as f32 / (self.wave + 4) as f32;
        let has_room =
            |invader: &Actor| (12.0..SCREEN.x - 12.0).contains(&(invader.position.x + self.stride));
        let step = if self.invaders.iter().all(has_room) { vec2(self.stride, 0.0) } else { vec2(0.0, 9.0) };
        self.stride *= if step.y > 0.0 { -1.0 } else { 1.0 };
        for invader in self.invaders.iter_mut() {
            // At one frame a second, this shows the next frame with each step.
            invader.update(1.0);
            invader.position += step;
            let trampled = self.shields.iter_mut().filter(|shield| shield.overlaps(invader));
            trampled.for_each(|shield| shield.carve(invader));
        }
        self.steps += 1;
        play.sound(&self.beat[self.steps % self.beat.len()], SCREEN / 2.0);
    }

    fn attack(&mut self, play: &mut Play) {
        let is_due = play.every(0.3 + 0.6 / self.wave as f32);
        if is_due && let Some(chosen) = play.random.choice(self.invaders.iter()) {
            // The lowest in its column drops the bomb.
            let bomber = self.invaders.iter().rfind(|other| other.position.x == chosen.position.x);
            let velocity = vec2(0.0, play.between(65.0, 95.0) + 6.0 * self.wave as f32);
            self.bombs.extend(bomber.map(|from| missile(&sketch(Ramp::RED, BOMB), from.position, velocity)));
        }
        if play.every(17.0) {
            let way = if play.random.bool() { 1.0 } else { -1.0 };
            let from = vec2(SCREEN.x / 2.0 - way * (SCREEN.x / 2.0 + 8.0), 23.0);
            self.saucers.push(missile(&sketch(Ramp::RED, SAUCER), from, vec2(55.0 * way, 0.0)));
        }
        if let Some(saucer) = self.saucers.first().filter(|_| play.every(0.3)) {
            play.sound(&self.siren, saucer.position);
        }
    }

    fn crumble(&mut self, play: &mut Play) {
        for shield in self.shields.iter_mut() {
            if let Some(hit) = self.shots.take_touching(shield).or_else(|| self.bombs.take_touching(shield)) {
                let tip = hit.position + 3.0 * hit.velocity.normalize();
                let crater = Actor::new(&sketch(Ramp::STONE, CRATER), tip);
                shield.carve(&Actor { hull: Hull::Mask, angle: play.any_way().to_angle(), ..crater });
                play.explode(Ramp::BLUE, tip, 7.0);
            }
        }
        let landed = self.bombs.extract_if(.., |bomb| bomb.position.y > GROUND - 2.0);
        landed.for_each(|bomb| play.explode(Ramp::RED, bomb.position, 8.0));
    }

    fn score_hits(&mut self, play: &mut Play) {
        if let Some((invader, _)) = self.invaders.take_pair(&mut self.shots) {
            let kind = self.kinds.iter().position(|kind| Frames::ptr_eq(kind, &invader.frames)).unwrap_or(0);
            play.score += POINTS[kind];
            play.explode(RAMPS[kind], invader.position, 17.0);
            play.sound(&self.pop, invader.position);
        }
        if let Some((saucer, _)) = self.saucers.take_pair(&mut self.shots) {
            let points = 50 * play.random.u32(2..=6);
            play.award(points, saucer.position);
            play.explode(Ramp::RED, saucer.position, 36.0);
            play.sound(&self.blast, saucer.position);
        }
    }
}

/// Anything that flies straight until it leaves the screen.
fn missile(frames: &Frames, from: Vec2, velocity: Vec2) -> Actor {
    Actor { velocity, frames_per_second: 8.0, bounds: screen(AtEdge::Vanish), ..Actor::new(frames, from) }
}

fn shield(x: f32) -> Actor {
    let arch = paint(vec2(30.0, 18.0), 1, |at, _| match vec2(at.x, (at.y - 5.0).min(0.0)).length() {
        radius if radius > 14.5 || at.distance(vec2(0.0, 9.0)) < 6.5 => Color::CLEAR,
        radius if radius > 13.3 => Ramp::BLUE.at(0.7 - at.x / 50.0),
        _ => Ramp::BLUE.at(if at.y.rem_euclid(3.0) < 1.0 { 0.25 } else { 0.45 - at.x / 80.0 }),
    });
    Actor { hull: Hull::Mask, ..Actor::new(&arch, vec2(x, GROUND - 25.0)) }
}

/// Flat ground in front of two ranges of hills.
fn land(at: Vec2) -> Color {
    let hills =
        |width: f32| ((at.x / width).sin().asin() + (at.x / width * 2.7 + 1.0).sin().asin() / 2.0) * 7.0;
    match GROUND - SCREEN.y / 2.0 - at.y {
        -1.0..0.0 => Ramp::GREEN.at(0.5),
        depth @ ..0.0 if depth > -3.0 + (at.x * 1.7).sin() => Ramp::GREEN.at(0.25),
        depth @ ..0.0 => Ramp::STONE.at(0.1 * (at.x / 2.0 + depth * depth * 1.3).sin() + 0.04),
        height if height < 12.0 + hills(31.0) / 2.0 => Color::hex(0x0e_0a20),
        height if height < 31.0 + hills(-19.0) => Color::hex(0x1a_1036),
        height if height < 32.0 + hills(-19.0) => Color::hex(0x54_2a80),
        _ => Color::CLEAR,
    }
}

fn main() -> ExitCode {
    arcade::run::<Invaders>()
}
