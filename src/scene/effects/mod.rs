//! Skid marks, dust, sparks and confetti. They watch the race and never touch it.

mod marks;
mod particles;
mod weather;

use blit::{Color, DrawList};
use glam::Vec2;
use sim::{Event, Happening, Kart, MAX_KARTS, MissileKind, Pose, RescueCause, Surface};

use self::marks::Marks;
use self::particles::{Particles, Source, Stuff};
pub use self::weather::Weather;
use super::lens::Lens;
use super::pane::Pane;
use crate::art::{Ramp, SHADOW, Theme};
use crate::runner::Runner;

/// Tyres leave marks when they slide sideways faster than this.
const SKID_SPEED: f32 = 75.0;

/// Tyres throw things up this often, whatever the frame rate.
const THROW_SECONDS: f32 = 0.039;

/// Karts further than this from every camera's focus throw nothing up.
const NEARBY: f32 = 520.0;

const CONFETTI_SECONDS: f32 = 2.5;

const SMOKE: Stuff = Stuff {
    sprite: "puff",
    close_up: ("smoke", 2.6),
    seconds: 0.42,
    spread: 25.0,
    rise: 18.0,
    gravity: 0.0,
    drag: 3.0,
};
const CLOD: Stuff = Stuff {
    sprite: "flake",
    close_up: ("spark", 2.2),
    seconds: 0.4,
    spread: 60.0,
    rise: 110.0,
    gravity: 480.0,
    drag: 3.0,
};
const SPARK: Stuff = Stuff {
    sprite: "spark",
    close_up: ("burst", 3.2),
    seconds: 0.22,
    spread: 110.0,
    rise: 70.0,
    gravity: 400.0,
    drag: 3.0,
};
const GUST: Stuff = Stuff { sprite: "flake", close_up: ("flake", 1.5), seconds: 0.4, spread: 60.0, ..SMOKE };
const BILLOW: Stuff = Stuff { spread: 90.0, seconds: 0.55, ..SMOKE };
const SPLASH: Stuff = Stuff {
    sprite: "splash",
    close_up: ("splash", 0.9),
    seconds: 0.5,
    spread: 0.0,
    rise: 0.0,
    gravity: 0.0,
    drag: 3.0,
};
const FIREBALL: Stuff =
    Stuff { sprite: "explosion", close_up: ("explosion", 1.1), seconds: 0.55, rise: 20.0, ..SPLASH };
const CONFETTI: Stuff = Stuff {
    sprite: "confetti",
    close_up: ("confetti", 1.5),
    seconds: 1.1,
    spread: 75.0,
    rise: 30.0,
    gravity: 130.0,
    drag: 0.0,
};

/// The sparks of a drift that has charged one, two and three tiers.
pub fn tier_colour(tier: usize) -> Color {
    Ramp::named(["white", "blue", "orange", "pink"][tier]).shade(3)
}

pub struct Effects {
    particles: Particles,
    marks: Marks,
    /// Where each kart's rear tyres were when they last threw anything.
    tyres: [Option<[Vec2; 2]>; MAX_KARTS],
    since_throw_seconds: f32,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            particles: Particles::new(),
            marks: Marks::new(),
            tyres: [None; MAX_KARTS],
            since_throw_seconds: 0.0,
        }
    }

    pub fn update(&mut self, runner: &Runner, theme: &Theme, panes: &[Pane], seconds: f32) {
        self.particles.update(seconds);
        self.marks.update(seconds);
        for &event in &runner.events {
            if let Event::Kart(kart, happening) = event {
                self.happen(happening, source(runner, kart), theme);
            }
        }
        self.since_throw_seconds += seconds;
        if self.since_throw_seconds < THROW_SECONDS {
            return;
        }
        self.since_throw_seconds = 0.0;
        for (index, kart) in runner.race.karts.iter().enumerate() {
            let pose = runner.pose(index);
            let [left, right, ..] = pose.wheels();
            let is_near = panes.iter().any(|pane| pane.focus().distance(pose.position) < NEARBY);
            if is_near {
                self.wake(kart, source(runner, index));
            }
            let tyres = (kart.rescue.is_none() && kart.flight.is_none()).then_some([left, right]);
            if let (Some(before), Some(now)) = (std::mem::replace(&mut self.tyres[index], tyres), tyres) {
                for (from, to) in before.into_iter().zip(now) {
                    let [surface] = runner.race.paint.surfaces_at([to], kart.upper, runner.course.terrain());
                    self.tyre(kart, pose, [from, to], surface, theme, is_near);
                }
            }
        }
        for rocket in
            runner.race.missiles.iter().filter(|missile| matches!(missile.kind, MissileKind::Rocket { .. }))
        {
            let tail = Source {
                position: rocket.pose.offset(Vec2::NEG_X * 9.0),
                height: 5.0,
                velocity: Vec2::ZERO,
                upper: rocket.upper,
            };
            self.particles.burst(&SMOKE, 2, tail, Color::WHITE.faded(200));
            self.particles.burst(&SPARK, 1, tail, Ramp::named("orange").shade(3));
        }
        for pane in panes {
            let finish_ms = runner.race.karts[pane.followed].finish_ms();
            if finish_ms.is_some_and(|finish_ms| {
                runner.race.time_ms().saturating_sub(finish_ms) as f32 <= 1000.0 * CONFETTI_SECONDS
            }) {
                self.shower(runner, pane.followed);
            }
        }
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lens: &Lens) {
        self.marks.draw(list, lens);
        self.particles.draw(list, lens);
    }

    /// What one tyre throws up and leaves behind on its way between two points.
    fn tyre(
        &mut self,
        kart: &Kart,
        pose: Pose,
        [from, to]: [Vec2; 2],
        surface: Surface,
        theme: &Theme,
        is_near: bool,
    ) {
        let (ramp, is_loose) = (theme.ground.material(surface).ramp, surface > Surface::Ice);
        let is_braking = kart.throttle < 0.0 && kart.velocity.dot(pose.facing) > 140.0;
        let is_sliding =
            kart.drift.is_some() || kart.slide().abs() > SKID_SPEED || is_braking || kart.spin.is_some();
        if kart.speed() < 30.0 || from.distance(to) > 60.0 || !(is_sliding || is_loose) {
            return;
        }
        let mark = if surface.is_paved() { SHADOW.faded(70) } else { ramp.shade(0).faded(105) };
        self.marks.lay(from, to, kart.upper, mark);
        if !is_near {
            return;
        }
        let position = from.lerp(to, self.particles.rng.f32());
        let thrown = Source { position, height: 2.0, velocity: kart.velocity * 0.45, upper: kart.upper };
        let dust = if surface.is_paved() { Color::WHITE.faded(110) } else { ramp.shade(4).faded(190) };
        self.particles.burst(&SMOKE, 1, thrown, dust);
        if !surface.is_paved() {
            self.particles.burst(
                &CLOD,
                2,
                Source { velocity: kart.velocity * 0.7, ..thrown },
                ramp.shade(if is_loose { 1 } else { 4 }),
            );
        }
        if let Some(drift) = kart.drift.filter(|drift| drift.tier > 0) {
            let struck = Source { position: to, velocity: kart.velocity * 0.95, ..thrown };
            self.particles.burst(&SPARK, 1 + drift.tier, struck, tier_colour(drift.tier));
        }
    }

    fn happen(&mut self, happening: Happening, kart: Source, theme: &Theme) {
        let still = Source { velocity: Vec2::ZERO, ..kart };
        match happening {
            Happening::WallHit { speed, at } | Happening::Bump { speed, at } => {
                let struck = Source { position: at, velocity: kart.velocity / 2.0, ..kart };
                self.particles.burst(&SPARK, 2 + speed as usize / 30, struck, Ramp::named("yellow").shade(4));
            }
            Happening::DriftCharged { tier } => self.particles.burst(&SPARK, 10, kart, tier_colour(tier)),
            Happening::PickedUp(RescueCause::Water) => self.sink(still, theme),
            Happening::PutDown | Happening::Landed => {
                self.particles.burst(&BILLOW, 10, kart, Color::WHITE.faded(170))
            }
            Happening::Explosion { at, upper } => self.explode(Source { position: at, upper, ..still }),
            Happening::Sank { at } => self.sink(Source { position: at, ..still }, theme),
            Happening::Bounce { at } => {
                self.particles.burst(&SPARK, 5, Source { position: at, ..still }, Color::WHITE)
            }
            Happening::Blocked { .. } => self.particles.burst(&SPARK, 16, kart, Ramp::named("ice").shade(3)),
            Happening::BoxTaken { at } => {
                for paint in ["pink", "yellow"] {
                    let torn = Source { position: at, height: 12.0, velocity: kart.velocity * 0.6, ..kart };
                    self.particles.burst(
                        &Stuff { seconds: 0.5, ..CONFETTI },
                        5,
                        torn,
                        Ramp::named(paint).shade(3),
                    );
                }
            }
            _ => {}
        }
    }

    fn sink(&mut self, at: Source, theme: &Theme) {
        if theme.ground.water_is_lava {
            return self.explode(at);
        }
        let foam = theme.ground.water.ramp.shade(4);
        self.particles.burst(&SPLASH, 1, Source { height: 7.0, ..at }, foam);
        self.particles.burst(&CLOD, 24, at, foam);
    }

    /// What streams from a kart in a slipstream or a comet.
    fn wake(&mut self, kart: &Kart, from: Source) {
        if kart.comet_seconds > 0.0 {
            self.particles.burst(&BILLOW, 3, from, Ramp::named("blue").shade(4).faded(170));
        } else if kart.slipstream > 0.25 {
            let past = Source { position: from.position + kart.pose.facing * 26.0, height: 9.0, ..from };
            self.particles.burst(&GUST, 2, past, Color::WHITE.faded((220.0 * kart.slipstream) as u8));
        }
    }

    fn explode(&mut self, at: Source) {
        self.particles.burst(&FIREBALL, 1, Source { height: 10.0, ..at }, Color::WHITE);
        self.particles.burst(&BILLOW, 8, at, Ramp::named("ink").shade(4).faded(200));
        self.particles.burst(&CLOD, 14, at, Ramp::named("orange").shade(3));
    }

    fn shower(&mut self, runner: &Runner, kart: usize) {
        let from = source(runner, kart);
        let overhead = Source { height: 44.0, ..from };
        for paint in ["red", "yellow", "lime", "teal", "blue", "pink"] {
            self.particles.burst(&CONFETTI, 1, overhead, Ramp::named(paint).shade(3));
        }
    }
}

fn source(runner: &Runner, kart: usize) -> Source {
    let Kart { velocity, upper, .. } = runner.race.karts[kart];
    Source { position: runner.pose(kart).position, height: 4.0, velocity, upper }
}
