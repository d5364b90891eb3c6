//! Sharing a track as one picture.

use std::io::Cursor;
use std::path::Path;

use engine::Key;
use image::imageops::FilterType;
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use paintkart::content::{Source, TEXT, Track, installed_tracks, pack};
use paintkart::screens::{RaceScreen, Stakes};

use crate::support::{Game, drive_like_a_beginner, folder, png, ring, run};
use crate::tour::{Hands, Tour};

/// A folder with every kind of file, and `card.png` packed from it.
fn packed(manifest: &str) -> tempfile::TempDir {
    let here = folder(manifest);
    RgbImage::from_fn(30, 20, |x, y| Rgb([8 * x as u8, 90, 12 * y as u8]))
        .save(here.path().join("ground.png"))
        .unwrap();
    RgbaImage::from_fn(30, 20, |x, _| Rgba([0, 0, 0, u8::from(x == 3)]))
        .save(here.path().join("overlay.png"))
        .unwrap();
    run(here.path(), "race . --bots 1 --no-items --record ghost.replay --json").json();
    assert_eq!(run(here.path(), "map pack . -o card.png").status, Some(0));
    here
}

fn drop_on(game: &mut Game, file: &Path) {
    game.0.dropped = Some(file.into());
    game.settle();
}

#[test]
fn pack_then_unpack_gives_the_same_files_and_the_same_race() {
    let here = packed("name = 'Round Trip'\r\nlaps = 2 # kept as it is");
    assert_eq!(run(here.path(), "map unpack card.png -o again").status, Some(0));
    for (name, _) in pack::FILES {
        let [first, second] =
            [".", "again"].map(|folder| std::fs::read(here.path().join(folder).join(name)).unwrap());
        assert!(first == second, "{name}");
    }
    let races =
        [".", "card.png", "again"].map(|track| run(here.path(), &format!("race {track} --json")).json());
    assert!(races[0] == races[1] && races[0] == races[2] && races[0]["karts"][0]["finished"] == true);
    assert_eq!(image::open(here.path().join("card.png")).unwrap().width(), 688, "any program can show it");
    run(here.path(), "map unpack card.png -o again").assert_refused(&["already exists"]);
    run(here.path(), "map pack . -o ground.png").assert_refused(&["part of the track"]);
}

#[test]
fn a_postcard_that_was_saved_again_says_so_and_is_never_raced_as_a_drawing() {
    let here = packed("");
    let card = image::open(here.path().join("card.png")).unwrap();
    for (name, width) in [("same.png", 688), ("small.jpg", 240), ("large.webp", 1080)] {
        card.resize(width, width, FilterType::Triangle).into_rgb8().save(here.path().join(name)).unwrap();
        for command in
            ["race FILE", "map check FILE", "map import FILE -o imported", "map unpack FILE -o unpacked"]
        {
            run(here.path(), &command.replace("FILE", name)).assert_refused(&[
                name,
                "postcard",
                "saved again",
            ]);
        }
    }
}

#[test]
fn a_dropped_postcard_is_installed_once_under_a_harmless_name_and_brings_its_ghost() {
    let (here, data) =
        (packed("name = \"../../\\u001b[2J C:\\\\x\"\nlaps = 1"), tempfile::tempdir().unwrap());
    let mut game = Tour::begin(Game::saving_in(data.path(), None), Hands::Keys).0;
    for _ in 0..2 {
        drop_on(&mut game, &here.path().join("card.png"));
        assert_eq!(game.screen().plan().track.listing.name, "../../ [2J C:\\x");
        game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Escape]);
    }
    let installed = installed_tracks(&data.path().join("tracks"));
    assert!(
        matches!(&installed[..], [(Source::Pack(path), _)] if *path == data.path().join("tracks/2j-c-x.png"))
    );

    game.keys(&[Key::Right, Key::Right, Key::Enter, Key::Enter, Key::Enter]);
    assert!(matches!(game.screen().plan().stakes, Stakes::TimeTrial { ghost: Some(_), .. }));
    drive_like_a_beginner(&mut game);
    assert!(game.says(&TEXT.trial.new_record), "the author's ghost is no record of the player's");
}

#[test]
fn a_dropped_picture_is_imported_with_its_scale_and_raced_and_any_other_file_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Tour::begin(Game::saving_in(data.path(), None), Hands::Keys).0;
    let scribble = RgbImage::from_fn(600, 400, |x, y| {
        Rgb([if (x as f32 - 300.0).hypot(y as f32 - 200.0) as u32 / 5 == 30 { 0 } else { 255 }; 3])
    });
    scribble.save(data.path().join("My Loop.jpg")).unwrap();
    drop_on(&mut game, &data.path().join("My Loop.jpg"));
    assert!(game.is_on::<RaceScreen>());
    assert!(
        std::fs::read_to_string(data.path().join("tracks/my-loop/track.toml")).unwrap().contains("scale = ")
    );

    game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Escape]);
    std::fs::write(data.path().join("notes.txt"), "not a picture").unwrap();
    drop_on(&mut game, &data.path().join("notes.txt"));
    assert!(game.says("notes.txt"));
    assert_eq!(data.path().join("tracks").read_dir().unwrap().count(), 1);
}

#[test]
fn a_damaged_pack_gives_a_file_exactly_or_not_at_all() {
    let files = [
        ("collision.png", png(&ring())),
        ("track.toml", b"laps = 2".to_vec()),
        ("ghost.replay", vec![7; 99]),
    ];
    let (whole, mut rng) =
        (pack::write(&png(&RgbImage::new(4, 4)), &files).unwrap(), fastrand::Rng::with_seed(3));
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut bytes = whole.clone();
        for _ in 0..rng.usize(1..4) {
            // Half of the damage goes to the first chunks' headers, where it can do most.
            let reach = if rng.bool() { 60 } else { usize::MAX };
            let at = rng.usize(..reach.min(bytes.len()));
            match rng.u8(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.truncate(at + 1),
                2 => bytes.insert(at, rng.u8(..)),
                _ => bytes.iter_mut().skip(at).take(4).for_each(|byte| *byte = 255),
            }
        }
        for (name, _) in pack::FILES {
            match pack::read(&mut Cursor::new(&bytes), name) {
                Ok(found) => {
                    assert!(found.as_ref() == files.iter().find(|file| file.0 == name).map(|file| &file.1))
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!((10_000..90_000).contains(&refused), "{refused}");
}

#[test]
fn what_a_pack_carries_goes_through_the_same_limits_as_any_file() {
    let here = tempfile::tempdir().unwrap();
    let vast = png(&RgbImage::new(40_000, 1));
    for (name, bytes, cause) in
        [("collision.png", vast, "limit"), ("track.toml", vec![b' '; 2 << 20], "1 MiB")]
    {
        let files = [(name, bytes), ("collision.png", png(&ring()))];
        std::fs::write(
            here.path().join("card.png"),
            pack::write(&png(&RgbImage::new(4, 4)), &files).unwrap(),
        )
        .unwrap();
        let refusal = Track::load(&here.path().join("card.png")).err().unwrap().to_string();
        assert!(refusal.contains("card.png") && refusal.contains(cause), "{refusal}");
    }
    assert!(pack::write(&png(&ring()), &[("ground.png", vec![0; 65 << 20])]).unwrap_err().contains("64 MiB"));
}
