//! A map maker at the real window.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use image::{Rgb, RgbImage, RgbaImage};
use paintkart::art::ART;
use paintkart::content::installed_tracks;

use super::desktop::{Desktop, FIRST_BUTTON, STUDIO_BUTTON, is_lit, is_moving};
use crate::support::{WAYS_TO_SAVE, WHITE, folder, png, ring};

/// On the studio's Drive button, which lights once the map can be raced.
const DRIVE_BUTTON: UVec2 = UVec2::new(520, 4);

#[test]
#[ignore = "needs Xvfb"]
fn a_loop_is_painted_with_the_mouse_driven_and_listed_after_a_restart() {
    let mut desktop = Desktop::open("", "software", &[]);
    let point = |at: UVec2| format!("mousemove --window WINDOW {} {}", 2 * at.x, 2 * at.y);
    desktop.expect("the title", |picture| is_lit(picture, 2 * FIRST_BUTTON));
    desktop.xdo(&format!("windowfocus --sync WINDOW {} sleep 0.3 click 1 sleep 1", point(STUDIO_BUTTON)));
    desktop.xdo(&format!("{} sleep 0.3 click 1 sleep 1.5", point(UVec2::new(320, 56))));
    let on_the_loop = |step: u8| {
        let turn = Vec2::from_angle(f32::from(step) / 40.0 * TAU);
        point((Vec2::new(356.0, 176.0) + turn * Vec2::new(200.0, 110.0)).as_uvec2()) + " sleep 0.06"
    };
    let stroke = Vec::from_iter((1..40).map(on_the_loop)).join(" ");
    desktop.xdo(&format!("{} mousedown 1 sleep 0.2 {stroke} mouseup 1", on_the_loop(0)));
    desktop.expect("a track that can be raced", |picture| is_lit(picture, 2 * DRIVE_BUTTON));

    desktop.keys("Tab");
    desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
    desktop.xdo("keydown Up");
    desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));
    desktop.xdo("keyup Up key Tab");
    desktop.expect("the studio again", |picture| is_lit(picture, 2 * DRIVE_BUTTON));

    desktop.restart();
    let tracks = installed_tracks(&desktop.folder.path().join("paintkart/tracks"));
    assert_eq!(Vec::from_iter(tracks.iter().map(|track| &track.1.name)), ["My Track"]);
    desktop.xdo("mousemove 1900 1000");
    desktop.expect("the title", |picture| is_lit(picture, 2 * FIRST_BUTTON));
    desktop.xdo("windowfocus --sync WINDOW");
    // The last card in the list. The replay that the race leaves says which track that was.
    desktop.keys("Return Left Return Return");
    desktop.xdo("keydown Up");
    desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));
    desktop.xdo("keyup Up");
    desktop.keys("Escape Down Down Return");
    let replays = desktop.folder.path().join("paintkart/replays");
    let newest = replays.read_dir().unwrap().map(|entry| entry.unwrap().path()).max().unwrap();
    assert_eq!(paintkart::replay::Replay::load(&newest).unwrap().header.track_id, "my-track");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_picture_dropped_on_the_programs_icon_is_installed_and_raced() {
    let here = tempfile::tempdir().unwrap();
    ring().save(here.path().join("mine.png")).unwrap();
    let desktop = Desktop::open_in(here, "mine.png", "", &[]);
    desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
    assert!(desktop.folder.path().join("paintkart/tracks/mine/collision.png").exists());
}

fn ring_in(surroundings: [u8; 3]) -> Vec<u8> {
    let ring = ring();
    png(&RgbImage::from_fn(
        600,
        400,
        |x, y| if ring[(x, y)] == WHITE { Rgb(surroundings) } else { ring[(x, y)] },
    ))
}

/// Whether the frame of the checker's message shows.
fn complains(picture: &RgbaImage) -> bool {
    picture.get_pixel(2 * 320, 2 * 110).0 == ART.style.lit[3].channels()
}

#[test]
#[ignore = "needs Xvfb"]
fn saves_of_every_kind_show_while_the_painter_is_in_another_window() {
    let desktop = Desktop::open_in(folder(""), "play .", "software", &["xlogo"]);
    let file = desktop.folder.path().join("collision.png");
    desktop.xdo("search --sync --onlyvisible --name xlogo windowmove 1800 900 windowfocus --sync");
    desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
    // Beside the road, the picture has more of the surface's own colour than of any other.
    let is_mostly = |channel: usize| {
        move |picture: &RgbaImage| {
            let leads = |pixel: &&image::Rgba<u8>| {
                (0..3).all(|other| other == channel || pixel[channel] > pixel[other].saturating_add(15))
            };
            picture.pixels().filter(leads).count() > picture.pixels().len() / 3
        }
    };
    let (mud, grass, water) = ([160, 96, 48], [32, 160, 64], [32, 96, 255]);
    desktop.expect("grass", is_mostly(1));
    for (save, (surroundings, channel)) in WAYS_TO_SAVE.into_iter().zip([(water, 2), (mud, 0), (grass, 1)]) {
        save(&file, &ring_in(surroundings));
        desktop.expect("the new ground", is_mostly(channel));
    }

    let whole = ring_in(water);
    std::fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    desktop
        .expect("a message over the last good track", |picture| complains(picture) && is_mostly(1)(picture));
    std::fs::write(&file, &whole).unwrap();
    desktop.expect("water and no message", |picture| !complains(picture) && is_mostly(2)(picture));

    desktop.xdo("windowfocus --sync WINDOW sleep 0.5 keydown Up");
    desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));
    desktop.xdo("keyup Up");
    desktop.keys("Escape Up Return");
    assert_eq!(desktop.ended().1["reloads"], 4);
}
