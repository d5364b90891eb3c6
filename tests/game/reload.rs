//! Saving a track's files while it is driven.

use std::path::Path;
use std::sync::Arc;

use engine::Key;
use image::{Rgb, RgbImage};
use paintkart::content::TEXT;
use paintkart::runner::Driver;
use paintkart::screens::{Plan, Stakes};
use sim::Surface;

use crate::support::{GREY, Game, WAYS_TO_SAVE, drive_like_a_beginner, folder, plan, png, ring};
use crate::tour::look;

/// Three seconds into a race, with the painter gone to another window.
fn under_way(track: &Path) -> Game {
    let mut game = Game::new(Some(plan(track, 3, Driver::Human(0))));
    game.set(Key::Up, true);
    game.wait(95);
    game.0.input.set_focused(false);
    game.wait(1);
    game
}

fn with_a_dot(at: [u32; 2], radius: u32, surface: Surface) -> RgbImage {
    let ring = ring();
    let is_in = |x: u32, y: u32| x.abs_diff(at[0]).pow(2) + y.abs_diff(at[1]).pow(2) <= radius.pow(2);
    RgbImage::from_fn(600, 400, |x, y| if is_in(x, y) { Rgb(surface.rgb()) } else { ring[(x, y)] })
}

fn await_reload(game: &mut Game, count: u32) {
    game.until("a reload", |game| {
        game.0.game.shared.reloads == count && !game.screen().scene.panes[0].is_changing()
    });
}

fn in_the_middle(game: &Game) -> Surface {
    let terrain = game.runner().course.terrain();
    terrain.surface_at(terrain.size() / 2.0)
}

#[test]
fn each_way_of_saving_shows_and_the_kart_stays_where_it_was() {
    let here = folder("");
    let mut game = under_way(here.path());
    let (before, tick) = (game.kart().clone(), game.runner().race.tick);
    for (count, (save, surface)) in
        (1..).zip(WAYS_TO_SAVE.into_iter().zip([Surface::Water, Surface::Mud, Surface::Sand]))
    {
        save(&here.path().join("collision.png"), &png(&with_a_dot([300, 200], 60, surface)));
        await_reload(&mut game, count);
        assert_eq!(in_the_middle(&game), surface);
        assert_eq!(
            (game.kart().pose, game.kart().velocity, game.runner().race.tick),
            (before.pose, before.velocity, tick)
        );
    }
    game.0.input.set_focused(true);
    drive_like_a_beginner(&mut game);
    assert_eq!((game.kart().finished, game.kart().lap_ends_ms.len()), (true, 3));
}

#[test]
fn every_file_is_watched_and_the_scale_holds() {
    let here = folder("scale = 2.0");
    let mut game = under_way(here.path());
    std::fs::write(here.path().join("track.toml"), "scale = 3.0\ntheme = 'snow'").unwrap();
    await_reload(&mut game, 1);
    assert_eq!(
        (game.runner().course.terrain().scale(), &*game.screen().scene.track().listing.theme),
        (2.0, "snow")
    );
    for (count, (file, colour)) in (2..).zip([("ground.png", [200, 0, 90]), ("overlay.png", [0, 90, 200])]) {
        RgbImage::from_pixel(8, 8, Rgb(colour)).save(here.path().join(file)).unwrap();
        await_reload(&mut game, count);
        // The very colour: nothing dims it while the game waits.
        assert_eq!(game.picture()[(200, 250)].0[..3], colour, "{file}");
    }
}

#[test]
fn a_broken_save_keeps_the_last_track_and_says_why_until_a_good_one() {
    let here = folder("");
    let (mut game, file) = (under_way(here.path()), here.path().join("collision.png"));
    let (course, whole) = (Arc::clone(&game.runner().course), png(&ring()));
    let cut = png(&with_a_dot([300, 60], 45, Surface::Wall));
    for (bytes, words) in [(&whole[..whole.len() / 2], "collision.png: "), (&cut[..], "the loop is blocked")]
    {
        std::fs::write(&file, bytes).unwrap();
        game.until(words, |game| game.says(words));
        assert!(Arc::ptr_eq(&course, &game.runner().course));
    }
    look(&mut game, "reload-broken");
    std::fs::write(&file, whole).unwrap();
    await_reload(&mut game, 1);
    assert!(!game.says("collision.png"));
}

#[test]
fn a_kart_that_a_wall_is_painted_over_is_rescued() {
    let here = folder("");
    let mut game = under_way(here.path());
    let at = (game.kart().pose.position / game.runner().course.terrain().scale()).as_uvec2();
    with_a_dot(at.into(), 6, Surface::Wall).save(here.path().join("collision.png")).unwrap();
    await_reload(&mut game, 1);
    assert!(game.kart().rescue.is_some());
    game.0.input.set_focused(true);
    game.wait(60);
    assert!(game.kart().rescue.is_none() && game.kart().surface == Surface::Road);
}

#[test]
fn a_reloaded_run_sets_no_record() {
    for is_repainted in [false, true] {
        let here = folder("laps = 1");
        let stakes = Stakes::TimeTrial { medals: None, ghost: None };
        let mut game = Game::new(Some(Plan { stakes, ..plan(here.path(), 0, Driver::Human(0)) }));
        if is_repainted {
            with_a_dot([5, 5], 3, Surface::Mud).save(here.path().join("collision.png")).unwrap();
            await_reload(&mut game, 1);
        }
        drive_like_a_beginner(&mut game);
        let has_record = game.0.game.shared.records.best(game.screen().plan().terms()).is_some();
        assert_eq!(
            [game.kart().finished, has_record, game.says(&TEXT.trial.new_record)],
            [true, !is_repainted, !is_repainted]
        );
    }
}

#[test]
fn one_key_lays_the_hidden_map_over_the_picture_and_names_what_is_under_the_wheels() {
    let here = folder("");
    RgbImage::from_pixel(8, 8, Rgb([200, 0, 90])).save(here.path().join("ground.png")).unwrap();
    let mut game = Game::new(Some(plan(here.path(), 0, Driver::Human(0))));
    let greyish = |game: &mut Game| {
        game.picture()
            .pixels()
            .filter(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(GREY[channel]) < 50))
            .count()
    };
    let shown = [Key::F2; 2].map(|key| {
        game.tap(key);
        game.until("the other picture", |game| !game.screen().scene.panes[0].is_changing());
        (
            greyish(&mut game) > 20_000,
            game.read().iter().filter(|line| line.text == *TEXT.studio.surfaces[0][0]).count(),
        )
    });
    assert_eq!(shown, [(true, 4), (false, 0)]);

    let mut game = Game::new(Some(plan("lighthouse-loop", 3, Driver::Autopilot(0))));
    game.wait(150);
    game.tap(Key::F2);
    game.until("the hidden map", |game| !game.screen().scene.panes[0].is_changing());
    look(&mut game, "hidden-map");
}
