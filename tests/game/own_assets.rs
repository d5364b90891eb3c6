//! A player's own pictures in place of the built-in ones, and replays as GIFs.

use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};

use crate::support::run;

#[test]
fn exported_assets_change_nothing_until_edited_and_a_bad_one_is_named() {
    let here = tempfile::tempdir().unwrap();
    let shot = |flags: &str| {
        let shot = run(here.path(), &format!("shot meadow-run -o shot.png{flags}"));
        assert_eq!(shot.status, Some(0), "{}", shot.err);
        (image::open(here.path().join("shot.png")).unwrap().into_rgba8(), shot.err)
    };
    assert_eq!(run(here.path(), "assets export own").status, Some(0));
    assert!(here.path().join("own/music/meadow.wav").exists());
    let (plain, _) = shot("");
    assert!(shot(" --assets own") == (plain.clone(), String::new()));

    let (road, magenta) = (here.path().join("own/textures/meadow-road.png"), Rgba([255, 0, 255, 255]));
    std::fs::remove_file(&road).unwrap();
    RgbaImage::from_pixel(256, 256, magenta).save(road.with_file_name("Meadow-Road.PNG")).unwrap();
    assert!(shot(" --assets own").0.pixels().filter(|&&pixel| pixel == magenta).count() > 10_000);

    RgbaImage::new(9, 9).save(road.with_file_name("Meadow-Road.PNG")).unwrap();
    std::fs::write(here.path().join("own/karts/dart.png"), "not a picture").unwrap();
    std::fs::write(here.path().join("own/karts/jett.png"), "").unwrap();
    let (picture, messages) = shot(" --assets own");
    assert!(
        messages.contains("jett.png: the game has nothing of that name; the nearest is `karts/jet`"),
        "{messages}"
    );
    assert!(
        picture == plain && messages.contains("must be 256x256") && messages.contains("dart.png: it is not"),
        "{messages}"
    );
    run(here.path(), "assets export own");
    assert_eq!(std::fs::read(here.path().join("own/karts/dart.png")).unwrap(), b"not a picture");
    run(here.path(), "shot meadow-run -o shot.png --assets nowhere").assert_refused(&["nowhere"]);
}

#[test]
fn a_replay_exports_as_a_gif_of_the_time_asked_for() {
    let here = tempfile::tempdir().unwrap();
    run(here.path(), "race meadow-run --laps 1 --record a.replay");
    let frames = |flags: &str| {
        let export =
            run(here.path(), &format!("replay export a.replay -o a.gif --from 4 --seconds 0.8{flags}"));
        assert_eq!(export.status, Some(0), "{}", export.err);
        let file = BufReader::new(std::fs::File::open(here.path().join("a.gif")).unwrap());
        GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap()
    };
    for (flags, count, size, delay_ms) in
        [("", 10, (320, 180), 80), (" --full --view chase", 20, (640, 360), 40)]
    {
        let frames = frames(flags);
        assert_eq!(
            (frames.len(), frames[0].buffer().dimensions(), frames[0].delay().numer_denom_ms()),
            (count, size, (delay_ms, 1))
        );
        assert!(frames.windows(2).all(|pair| pair[0].buffer() != pair[1].buffer()));
    }
    run(here.path(), "replay export a.replay -o a.gif --from 500")
        .assert_refused(&["a.replay", "ends before"]);
    run(here.path(), "replay export a.replay -o a.replay").assert_refused(&["overwritten"]);
    run(here.path(), "replay export a.replay -o a.gif --track sunbowl")
        .assert_refused(&["a.replay", "another track"]);
}
