//! Pictures that other people made. They are not part of the project: `CORPUS` names their folder.

use std::fs;
use std::path::{Path, PathBuf};

use glam::{DVec2, Vec2};
use image::RgbaImage;
use serde_json::Value;

use crate::support::run;

fn corpus() -> PathBuf {
    fs::canonicalize(std::env::var_os("CORPUS").expect("set CORPUS to the corpus's folder")).unwrap()
}

fn index() -> Vec<Value> {
    serde_json::from_slice(&fs::read(corpus().join("index.json")).unwrap()).unwrap()
}

fn numbers(line: &str) -> Vec<f64> {
    line.split([',', ';']).filter_map(|cell| cell.trim().parse().ok()).collect()
}

/// Imports an entry into `track` in a new folder.
fn import(entry: &Value, with_start: bool) -> (tempfile::TempDir, crate::support::Run) {
    let here = tempfile::tempdir().unwrap();
    fs::copy(corpus().join(entry["file"].as_str().unwrap()), here.path().join("picture.png")).unwrap();
    let start = if with_start {
        format!(" --start {},{},{}", entry["start"][0], entry["start"][1], entry["start"][2])
    } else {
        String::new()
    };
    let imported = run(here.path(), &format!("map import picture.png -o track{start}"));
    (here, imported)
}

/// The pixels that can be reached from near the start without their brightest channel changing much. Thin lines
/// are stepped over nowhere, so for a circuit this is the road between its outlines.
fn real_road(picture: &RgbaImage, start: [u32; 2]) -> Vec<bool> {
    let light = |x: u32, y: u32| {
        picture.get_pixel_checked(x, y).map(|pixel| pixel.0[..3].iter().copied().max().unwrap())
    };
    // The start's own pixel may be a marker, so the road's brightness is the median round it.
    let mut near: Vec<_> = (0..25).map(|step| [start[0] + step % 5 - 2, start[1] + step / 5 - 2]).collect();
    near.sort_by_key(|&[x, y]| light(x, y));
    let seed = near[near.len() / 2];
    let (own, mut is_road, mut stack) =
        (light(seed[0], seed[1]).unwrap(), vec![false; picture.len() / 4], vec![seed]);
    while let Some([x, y]) = stack.pop() {
        if light(x, y).is_some_and(|light| light.abs_diff(own) < 60)
            && !std::mem::replace(&mut is_road[(y * picture.width() + x) as usize], true)
        {
            stack.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
        }
    }
    is_road
}

#[test]
#[ignore = "needs the corpus"]
fn every_loop_imports_and_eight_bots_finish_three_laps_on_the_real_road() {
    for (entry, with_start) in index().iter().flat_map(|entry| [(entry, true), (entry, false)]) {
        let (name, (here, imported)) = (&entry["file"], import(entry, with_start));
        if entry["shape"] == "tangled" && imported.status == Some(1) {
            assert!(imported.err.contains(" at ("), "{name} is refused without a place: {}", imported.err);
            continue;
        }
        let race = run(here.path(), "race track --laps 3 --trace trace.csv --json").json();
        assert!(race["karts"].as_array().unwrap().iter().all(|kart| kart["finished"] == true), "{name}");

        let picture = image::load_from_memory(&fs::read(here.path().join("picture.png")).unwrap())
            .unwrap()
            .into_rgba8();
        let start = [0, 1].map(|axis| entry["start"][axis].as_u64().unwrap() as u32);
        let is_road = real_road(&picture, start);
        let trace = fs::read_to_string(here.path().join("trace.csv")).unwrap();
        let places: Vec<Vec2> =
            trace.lines().skip(1).map(numbers).map(|row| Vec2::new(row[1] as f32, row[2] as f32)).collect();
        let on_road = places
            .iter()
            .filter(|at| is_road[at.y as usize * picture.width() as usize + at.x as usize])
            .count();
        assert!(
            on_road as f32 > 0.93 * places.len() as f32,
            "{name}: {on_road} of {} places are on the road",
            places.len()
        );
        // It is the loop that the index means, and all of it.
        let reach = 1.5 * entry["road_px"].as_f64().unwrap() as f32;
        assert!(
            places.iter().any(|at| at.distance(Vec2::new(start[0] as f32, start[1] as f32)) < reach),
            "{name}"
        );
        let road = (0..is_road.len())
            .step_by(97)
            .filter(|&at| is_road[at])
            .map(|at| Vec2::new((at as u32 % picture.width()) as f32, (at as u32 / picture.width()) as f32));
        let is_passed: Vec<bool> =
            road.map(|at| places.iter().step_by(7).any(|place| place.distance(at) < reach)).collect();
        assert!(
            10 * is_passed.iter().filter(|&&is_passed| is_passed).count() > 6 * is_passed.len(),
            "{name}: much of the road is unused"
        );
    }
}

/// Seconds for a point mass with a top speed of 8 m/s, 10 m/s² of grip, and 5 m/s² of drive and braking.
fn lap_time(line: &[DVec2]) -> f64 {
    const STEP: f64 = 0.25;
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for (from, to) in line.iter().zip(line.iter().cycle().skip(1)) {
        while ahead < from.distance(*to) {
            points.push(from.move_towards(*to, ahead));
            ahead += STEP;
        }
        ahead -= from.distance(*to);
    }
    let count = points.len();
    let corner_speed = |index: usize| {
        let [a, b, c] = [count - 3, 0, 3].map(|offset| points[(index + offset) % count]);
        let radius = a.distance(b) * b.distance(c) * c.distance(a) / (2.0 * (b - a).perp_dot(c - b).abs());
        (10.0 * radius).sqrt().min(8.0)
    };
    let mut speeds: Vec<f64> = (0..count).map(corner_speed).collect();
    let forwards = (0..2 * count).map(|index| (index % count, (index + 1) % count));
    for (from, to) in forwards.clone().chain(forwards.rev().map(|(from, to)| (to, from))) {
        speeds[to] = speeds[to].min((speeds[from].powi(2) + 2.0 * 5.0 * STEP).sqrt());
    }
    speeds.iter().map(|speed| STEP / speed).sum()
}

#[test]
#[ignore = "needs the corpus"]
fn our_line_laps_within_a_hundredth_of_the_published_race_line() {
    let mut compared = 0;
    for entry in index() {
        let beside =
            |ending: &str| corpus().join(entry["file"].as_str().unwrap().replace("_map.png", ending));
        let (Ok(published), Ok(scale)) =
            (fs::read_to_string(beside("_raceline.csv")), fs::read_to_string(beside("_map.yaml")))
        else {
            continue;
        };
        let metres: f64 =
            scale.lines().find_map(|line| line.strip_prefix("resolution:")).unwrap().trim().parse().unwrap();
        let published: Vec<_> = published
            .lines()
            .map(numbers)
            .filter(|row| row.len() > 2)
            .map(|row| DVec2::new(row[1], row[2]))
            .collect();

        let (here, _) = import(&entry, true);
        let verdict = run(here.path(), "map check track --json").json();
        let point = |at: &Value| DVec2::new(at[0].as_f64().unwrap(), at[1].as_f64().unwrap()) * metres;
        let ours: Vec<_> = verdict["racing_line"].as_array().unwrap().iter().map(point).collect();
        let ratio = lap_time(&ours) / lap_time(&published);
        println!("{}: {ratio:.4} of the published line's time", entry["file"]);
        assert!(ratio < 1.01 && verdict["problems"] == serde_json::json!([]), "{}: {ratio}", entry["file"]);
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs the corpus"]
fn no_png_panics_and_the_corrupt_ones_are_refused() {
    let files = |folder: &str| {
        fs::read_dir(corpus().join("pngsuite").join(folder)).unwrap().map(|entry| entry.unwrap().path())
    };
    for (file, is_corrupt) in
        files("valid").map(|file| (file, false)).chain(files("corrupt").map(|file| (file, true)))
    {
        let name = file.file_name().unwrap().to_str().unwrap();
        let checked = run(file.parent().unwrap_or(Path::new(".")), &format!("map check {name} --json"));
        assert!(matches!(checked.status, Some(0 | 1)), "{name}: {}", checked.err);
        let verdict: Value = serde_json::from_str(&checked.out).unwrap();
        assert_eq!(verdict["problems"][0]["kind"] == "file", is_corrupt, "{name}: {}", checked.err);
    }
}
