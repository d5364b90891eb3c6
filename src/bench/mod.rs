//! Times the blitter beside a plain memory copy.

mod scenes;

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use blit::{DrawList, Framebuffer, Renderer};
use fastrand::Rng;
use serde::Serialize;

const TARGETS: [(usize, usize); 2] = [(640, 360), (1920, 1080)];
const TIME_A_ROW: Duration = Duration::from_millis(150);

#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    pub target: String,
    pub simd: &'static str,
    pub mpix_per_s: f64,
    /// Copying a whole frame, timed between this scene's frames.
    pub memcpy_mpix_per_s: f64,
}

/// Measures each scene on one thread, as the iterator is run. Speeds are the median frame's, and include
/// filling the draw list.
pub fn rows() -> impl Iterator<Item = Row> {
    scenes::all().into_iter().flat_map(|scene| TARGETS.map(|(width, height)| measure(&scene, width, height)))
}

fn measure(scene: &scenes::Scene, width: usize, height: usize) -> Row {
    let (mut frame, mut copy) = (Framebuffer::new(width, height), vec![0; width * height]);
    let (mut renderer, mut list, mut rng) =
        (Renderer::new().single_threaded(), DrawList::new(), Rng::with_seed(2));
    let (mut speeds, mut copy_speeds) = (Vec::new(), Vec::new());
    let mpix_per_s = |pixels: usize, since: Instant| pixels as f64 / since.elapsed().as_secs_f64() / 1e6;
    let began = Instant::now();
    while began.elapsed() < TIME_A_ROW {
        let start = Instant::now();
        list = list.recycle();
        let pixels = scene.draw(&mut list, width, height, &mut rng);
        renderer.render(&list, &mut frame.canvas());
        speeds.push(mpix_per_s(pixels, start));

        let start = Instant::now();
        black_box(&mut copy).copy_from_slice(frame.pixels());
        copy_speeds.push(mpix_per_s(width * height, start));
    }
    let median = |mut speeds: Vec<f64>| {
        speeds.sort_by(f64::total_cmp);
        speeds[speeds.len() / 2].round()
    };
    Row {
        scene: scene.name.clone(),
        target: format!("{width}x{height}"),
        simd: renderer.simd().name(),
        mpix_per_s: median(speeds),
        memcpy_mpix_per_s: median(copy_speeds),
    }
}

/// Prints each row as it is measured.
pub fn print_table(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:<12}{:<11}{:<10}{:>8}{:>16}", "scene", "target", "simd", "Mpix/s", "memcpy Mpix/s")?;
    rows().try_for_each(|Row { scene, target, simd, mpix_per_s, memcpy_mpix_per_s }| {
        writeln!(out, "{scene:<12}{target:<11}{simd:<10}{mpix_per_s:>8}{memcpy_mpix_per_s:>16}")
    })
}
