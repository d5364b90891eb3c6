//! Split screen.

use engine::{Button, Key, PadEvent, Stick};
use glam::{IVec2, Vec2};
use paintkart::content::TEXT;
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::scene::{VIEW, View};
use sim::SpeedClass;

use crate::menus::fumble_and_go_home;
use crate::support::{Game, plan};
use crate::tour::look;

/// From the title, with this many pads plugged in.
fn start(players: usize, pads: usize) -> Game {
    let mut game = Game::new(None);
    (0..pads).for_each(|pad| game.pad(pad, PadEvent::Connected));
    game.keys(&[Key::Enter, Key::Enter, Key::Enter, Key::Down, Key::Down]);
    game.keys(&vec![Key::Right; players - 1]);
    look(&mut game, &format!("setup-{players}"));
    game.keys(&vec![Key::Up; players + 1]);
    game.keys(&[Key::Enter]);
    game
}

fn of_players<T>(game: &Game, read: impl Fn(&sim::Kart) -> T) -> Vec<T> {
    game.runner().players().iter().map(|&kart| read(&game.runner().race.karts[kart])).collect()
}

#[test]
fn four_players_on_halves_and_pads_each_drive_their_own_kart_in_their_own_view() {
    let mut game = start(4, 2);
    game.set(Key::W, true);
    game.set(Key::Down, true);
    game.pad(0, PadEvent::Button(Button::South, 1.0));
    game.pad(1, PadEvent::Stick(Stick::LeftX, -1.0));
    game.wait(90);
    assert_eq!(
        of_players(&game, |kart| (kart.throttle, kart.steer)),
        [(1.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0)]
    );
    game.tap(Key::V);
    game.push(Button::North);
    let views = |game: &Game| game.screen().scene.panes.iter().map(|pane| pane.view()).collect::<Vec<_>>();
    while views(&game) != [View::Chase, View::Top, View::Chase, View::Top] {
        game.picture();
    }
    look(&mut game, "split-4");
    assert_eq!(game.picture().dimensions(), (1280, 720));
    game.keys(&[Key::Escape]);
    assert_eq!(game.0.host.size, VIEW);
    fumble_and_go_home(game, 40);
}

#[test]
fn a_missing_pad_pauses_and_any_spare_one_takes_its_seat() {
    let mut game = start(3, 0);
    assert!(game.screen().is_paused() && game.says(&TEXT.players_pads_lost[2]));
    game.pad(0, PadEvent::Connected);
    game.pad(1, PadEvent::Connected);
    game.keys(&[Key::Enter]);
    game.wait(80);
    look(&mut game, "split-3");
    game.pad(0, PadEvent::Disconnected);
    game.wait(1);
    assert!(game.screen().is_paused());
    game.pad(1, PadEvent::Button(Button::South, 1.0));
    game.wait(25);
    assert_eq!(of_players(&game, |kart| kart.throttle), [0.0, 0.0, 1.0]);
}

#[test]
fn a_split_screen_shows_the_race_for_a_moment_before_it_resumes() {
    for resume in [Key::Enter, Key::Tab] {
        let mut game = start(2, 0);
        game.wait(90);
        game.tap(Key::Tab);
        let tick = game.runner().race.tick;
        game.tap(resume);
        game.wait(12);
        assert!(game.says(&TEXT.ready) && game.runner().race.tick == tick);
        game.wait(12);
        assert!(game.runner().race.tick > tick);
    }
}

#[test]
fn two_players_race_to_results_that_name_them_both() {
    let mut game = start(2, 0);
    game.wait(40);
    look(&mut game, "split-2");
    while !game.screen().shows_results() {
        game.wait(1);
    }
    look(&mut game, "split-results");
    assert!(game.says(&TEXT.players[0]) && game.says(&TEXT.players[1]));
}

#[test]
fn every_pane_shows_most_of_a_second_of_road_ahead_in_the_fastest_class() {
    for players in 1..=4 {
        let mut plan = plan("meadow-run", 0, Driver::Autopilot(0));
        let seats = Vec::from_iter(
            (0..players).map(|seat| Entrant { kind: 7, ..Entrant::new(seat, Driver::Autopilot(seat)) }),
        );
        plan.field = Field { class: SpeedClass::Fast, items: false, ..Field::new(1, 0, None, &seats) };
        let (mut game, mut least_seconds) = (Game::new(Some(plan)), f32::MAX);
        while !game.kart().finished {
            game.wait(1);
            let (runner, world) = (game.runner(), game.runner().course.terrain().size());
            for pane in &game.screen().scene.panes {
                let (kart, low) = (&runner.race.karts[pane.followed], pane.corner().as_vec2());
                let high = low + IVec2::new(pane.rect.width(), pane.rect.height()).as_vec2();
                // Along the road itself, at the speed that the kart is doing.
                let road = std::iter::successors(
                    Some(runner.course.station(kart.progress.spot().station)),
                    |station| Some(runner.course.station(station.next)),
                );
                let shows = |at: Vec2| at.clamp(Vec2::ZERO, world).clamp(low, high) == at;
                let hidden = road.take(60).find(|station| !shows(station.line()));
                let ahead = hidden
                    .map_or(f32::MAX, |station| runner.course.gap(kart.progress.spot().along, station.along));
                least_seconds = least_seconds.min(ahead / kart.speed().max(1.0));
            }
        }
        assert!(least_seconds >= 0.7, "{players} players: {least_seconds} s");
    }
}
