use engine::arcade::{self, Arcade, Play, SCREEN, screen};
use engine::{Actor, AtEdge, Key, Ramp, Rng, Sound, sketch, vec2};

// Two frames, side by side. A dot is clear, `-=+*#` run from dark to light, and `o` is black.
const BEE: &str = "
    .##.##.. ........
    ..###... .#####..
    .*-*-**. .*-*-**.
    +*-*-*o* +*-*-*o*
    .+-+-++. .+-+-++.";

struct Bee {
    bee: Actor,
    bump: Sound,
}

impl Arcade for Bee {
    const TITLE: &str = "Bee";
    const HELP: &str = "UP AND DOWN STEER";

    fn new(_: &mut Rng) -> Self {
        let bee = Actor {
            velocity: vec2(120.0, 0.0),
            scale: vec2(3.0, 3.0),
            frames_per_second: 12.0,
            bounds: screen(AtEdge::Bounce),
            ..Actor::new(&sketch(Ramp::GOLD, BEE), SCREEN / 2.0)
        };
        Self { bee, bump: Sound::beep("C5 G5", 0.1) }
    }

    fn update(&mut self, play: &mut Play) {
        self.bee.velocity.y += 200.0 * play.keys.axis(&[Key::Up], &[Key::Down]) * play.seconds;
        self.bee.update(play.seconds);
        self.bee.scale.x = 3.0 * self.bee.velocity.x.signum();
        if self.bee.met_edge {
            play.sound(&self.bump, self.bee.position);
            play.award(1, self.bee.position);
        }
    }

    fn actors(&self) -> impl IntoIterator<Item = &Actor> {
        [&self.bee]
    }
}

fn main() -> std::process::ExitCode {
    arcade::run::<Bee>()
}
