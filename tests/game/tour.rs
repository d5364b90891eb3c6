//! Works the menus as a player would, with one kind of hands, and checks that every screen's text fits.

use std::path::Path;

use blit::Rect;
use engine::ui::Written;
use engine::{Button, Click, Flow, Key, PadEvent};
use glam::IVec2;
use paintkart::screens::Splash;

use crate::support::Game;

pub fn overflowing(lines: &[Written], screen: IVec2) -> Vec<&Written> {
    let screen = Rect::new(0, 0, screen.x, screen.y);
    lines
        .iter()
        .filter(|line| !line.text.is_empty() && line.rect.intersect(line.room).intersect(screen) != line.rect)
        .collect()
}

pub fn assert_fits(game: &mut Game) {
    let lines = game.read();
    let overflowing = overflowing(&lines, game.0.host.size);
    assert!(overflowing.is_empty(), "{overflowing:#?}");
}

pub fn look(game: &mut Game, name: &str) {
    game.settle();
    assert_fits(game);
    game.picture().save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("screen-{name}.png"))).unwrap();
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hands {
    Keys,
    Pad,
    Mouse,
}

pub struct Tour(pub Game, pub Hands);

impl Tour {
    /// At the title.
    pub fn begin(game: Game, hands: Hands) -> Self {
        let mut tour = Self(game, hands);
        tour.0.pad(0, PadEvent::Connected);
        tour.0.wait(8);
        assert!(tour.0.is_on::<Splash>());
        tour.pause();
        tour
    }

    /// The same as [`Tour::choose`] in a grid, where steps go along the rows.
    pub fn pick(&mut self, label: &str, steps: usize) -> Flow {
        for _ in 0..steps {
            match self.1 {
                Hands::Keys => _ = self.0.tap(Key::Right),
                Hands::Pad => _ = self.0.push(Button::Right),
                Hands::Mouse => {}
            }
        }
        self.choose(label, 0)
    }

    /// Chooses the widget with this label, which is some steps on from the cursor.
    pub fn choose(&mut self, label: &str, steps: i32) -> Flow {
        let Self(game, hands) = self;
        for _ in 0..steps.abs() {
            match hands {
                Hands::Keys => _ = game.tap(if steps > 0 { Key::Down } else { Key::Up }),
                Hands::Pad => _ = game.push(if steps > 0 { Button::StickDown } else { Button::Up }),
                Hands::Mouse => {}
            }
            assert_fits(game);
        }
        let flow = match hands {
            Hands::Keys => game.tap(Key::Enter),
            Hands::Pad => game.push(Button::South),
            Hands::Mouse => {
                point_at(game, label);
                game.click(Click::Left)
            }
        };
        game.settle();
        flow
    }

    pub fn back(&mut self) {
        match self.1 {
            Hands::Keys => self.0.tap(Key::Escape),
            Hands::Pad => self.0.push(Button::East),
            Hands::Mouse => {
                point_at(&mut self.0, "back");
                self.0.click(Click::Left)
            }
        };
        self.0.settle();
    }

    /// This skips the splash too.
    pub fn pause(&mut self) {
        match self.1 {
            Hands::Keys => self.0.tap(Key::P),
            Hands::Pad => self.0.push(Button::Start),
            Hands::Mouse => self.0.click(Click::Right),
        };
        self.0.settle();
    }

    pub fn look(&mut self, name: &str, is_there: impl Fn(&mut Game) -> bool) {
        assert!(is_there(&mut self.0), "{:?} did not reach {name}", self.1);
        look(&mut self.0, &format!("{:?}-{name}", self.1).to_lowercase());
    }
}

pub fn point_at(game: &mut Game, label: &str) {
    let rect =
        game.read().iter().rfind(|line| line.text == label).unwrap_or_else(|| panic!("no {label}")).rect;
    game.0.input.mouse.move_to(IVec2::new(rect.left + 3, rect.top + 3));
}
