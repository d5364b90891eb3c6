//! Checks each contender's picture, then times them in turns.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::{Art, Contender, Painter, Scene, Target, ours};

const BLANK: u32 = 0xff30_2010;

/// A blend may round this far from ours in any channel, since errors add up under many layers of smoke.
const CHANNEL_TOLERANCE: u8 = 16;

/// The share of pixels that must match: exactly in place, or within a pixel of it in a resampled scene.
const MATCH_NEEDED: f64 = 0.97;

#[derive(Clone, Copy)]
pub struct Effort {
    /// Every contender has a turn in each round, so that a slow spell of the machine falls on them all.
    rounds: u64,
    turn: Duration,
}

impl Effort {
    pub const QUICK: Self = Self { rounds: 3, turn: Duration::from_millis(6) };
    pub const FULL: Self = Self { rounds: 7, turn: Duration::from_millis(12) };
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub scene: String,
    pub target: String,
    pub art: Art,
    pub threads: usize,
    pub contender: String,
    pub simd: &'static str,
    /// The median frame's.
    pub mpix_per_s: f64,
}

#[derive(Default)]
pub struct Results {
    pub rows: Vec<Row>,
    /// Contenders whose picture was wrong. They are timed all the same: dropping a peer would flatter us.
    pub wrong_pictures: Vec<String>,
}

/// Shows its progress if standard error is a terminal.
pub fn run(scenes: &[Scene], contenders: &[Box<dyn Contender>], effort: Effort) -> Results {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is valid");
    let progress = ProgressBar::new(scenes.len() as u64).with_style(style);
    let mut results = Results::default();
    for scene in scenes {
        progress.set_message(format!("{} {}", scene.name, scene.size));
        run_scene(scene, contenders, effort, &mut results);
        progress.inc(1);
    }
    progress.finish_and_clear();
    results
}

struct Entry<'a> {
    contender: &'a dyn Contender,
    painter: Box<dyn Painter + 'a>,
    is_limit: bool,
    speeds: Vec<f64>,
}

fn run_scene(scene: &Scene, contenders: &[Box<dyn Contender>], effort: Effort, results: &mut Results) {
    let (mut target, checked_frame) = (Target::new(scene), scene.draws(0));
    target.pixels().fill(BLANK);
    ours::reference(scene, &checked_frame, &mut target);
    let expected = target.pixels().to_vec();

    let mut entries = Vec::new();
    for contender in contenders.iter().map(Box::as_ref) {
        let Some(mut painter) = contender.prepare(scene, &mut target) else { continue };
        target.pixels().fill(BLANK);
        painter.paint(&checked_frame, &mut target);
        let is_limit = contender.name().starts_with("limit");
        let matching =
            if is_limit { 1.0 } else { matching_share(&expected, &mut target, scene.is_resampled()) };
        if matching < MATCH_NEEDED {
            let (name, percent) = (contender.name(), matching * 100.0);
            results.wrong_pictures.push(format!(
                "{name} on {} at {}: {percent:.1}% of the picture is right",
                scene.name, scene.size
            ));
        }
        entries.push(Entry { contender, painter, is_limit, speeds: Vec::new() });
    }

    for round in 0..effort.rounds {
        // Everyone gets the same frames, and a different contender goes first each time.
        let frames: Vec<_> = (0..16).map(|frame| scene.draws(1 + round * 16 + frame)).collect();
        let first = usize::from(!entries.is_empty());
        entries.rotate_left(first);
        for entry in &mut entries {
            let began = Instant::now();
            for (index, draws) in frames.iter().cycle().enumerate() {
                let start = Instant::now();
                entry.painter.paint(draws, &mut target);
                let seconds = start.elapsed().as_secs_f64();
                let pixels = if entry.is_limit { target.stride * target.height } else { scene.pixels(draws) };
                let is_last =
                    began.elapsed() >= effort.turn && (index > 0 || start.elapsed() > 3 * effort.turn);
                // The first frame of a turn warms the cache, unless it is so long that warming cannot matter.
                if index > 0 || is_last {
                    entry.speeds.push(pixels as f64 / seconds / 1e6);
                }
                if is_last {
                    break;
                }
            }
        }
    }

    entries.sort_by_key(|entry| (entry.contender.name(), entry.contender.threads()));
    results.rows.extend(entries.into_iter().map(|Entry { contender, mut speeds, .. }| {
        speeds.sort_by(f64::total_cmp);
        Row {
            scene: scene.name.clone(),
            target: scene.size.to_string(),
            art: scene.art,
            threads: contender.threads(),
            contender: contender.name(),
            simd: contender.simd(),
            mpix_per_s: (speeds[speeds.len() / 2] * 10.0).round() / 10.0,
        }
    }));
}

/// Of the pixels that either picture has drawn on, the share that match. Alpha is not compared.
fn matching_share(expected: &[u32], target: &mut Target, is_resampled: bool) -> f64 {
    let stride = target.stride as isize;
    let is_close = |a: u32, b: u32| {
        a.to_le_bytes()
            .into_iter()
            .zip(b.to_le_bytes())
            .take(3)
            .all(|(a, b)| a.abs_diff(b) <= CHANNEL_TOLERANCE)
    };
    let nearby = [0, -1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1];
    let nearby = &nearby[..if is_resampled { nearby.len() } else { 1 }];
    let (mut drawn, mut matching) = (0, 0);
    for (at, &actual) in target
        .pixels()
        .iter()
        .enumerate()
        .filter(|&(at, &actual)| expected[at] != BLANK || !is_close(actual, BLANK))
    {
        let mut candidates = nearby.iter().filter_map(|&step| expected.get(at.checked_add_signed(step)?));
        drawn += 1;
        matching += u32::from(candidates.any(|&expected| is_close(expected, actual)));
    }
    if drawn == 0 { 1.0 } else { f64::from(matching) / f64::from(drawn) }
}

#[cfg(test)]
mod tests {
    use blit::Simd;

    use super::*;
    use crate::{Draw, Ours, Size};

    /// Gets ahead by leaving out every tenth sprite.
    struct Cheat(Ours);

    struct Cheating<'a>(Box<dyn Painter + 'a>);

    impl Contender for Cheat {
        fn name(&self) -> String {
            "cheat".into()
        }

        fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
            Some(Box::new(Cheating(self.0.prepare(scene, target)?)))
        }
    }

    impl Painter for Cheating<'_> {
        fn paint(&mut self, draws: &[Draw], target: &mut Target) {
            self.0.paint(&draws.chunks(10).flat_map(|ten| &ten[1..]).copied().collect::<Vec<_>>(), target);
        }
    }

    #[test]
    fn a_contender_with_a_wrong_picture_is_reported() {
        let mut scenes = Scene::standard(&Size::STANDARD[..1]);
        scenes.retain(|scene| scene.art == Art::Full && scene.name.ends_with("32"));
        let contenders: [Box<dyn Contender>; 2] =
            [Box::new(Ours::new(Simd::best(), 1)), Box::new(Cheat(Ours::new(Simd::best(), 1)))];
        let results = run(&scenes, &contenders, Effort::QUICK);
        assert!(results.wrong_pictures.iter().all(|what| what.starts_with("cheat")));
        assert_eq!((results.rows.len(), results.wrong_pictures.len()), (10, 5));
    }
}
