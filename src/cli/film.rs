//! `paintkart replay export`: a replay as a GIF.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use blit::{DrawList, Framebuffer, Renderer};
use color_quant::NeuQuant;
use engine::{FRAME_TIME, Later};
use indicatif::ProgressIterator;
use rayon::prelude::*;
use sim::{Race, TICK_MS};

use super::{Failure, View, count_parser, parse_seconds};
use crate::art::halved;
use crate::content::disk::Output;
use crate::content::{Refusal, Track};
use crate::replay::Replay;
use crate::runner::Runner;
use crate::scene::hud::Hud;
use crate::scene::{Scene, SceneOptions, VIEW};

/// The palette is chosen from this many frames, spread through the film.
const SAMPLED_FRAMES: u32 = 6;

/// Frames are packed this many at a time, on every core.
const BATCH: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the GIF
    #[arg(short, long, value_name = "FILE.gif")]
    pub output: PathBuf,
    /// The time on the race's clock to start at
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_seconds)]
    from: Duration,
    /// How long to go on for [default: to the end]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Follow the kart that finished in this place [default: the first player's]
    #[arg(long, value_parser = count_parser(1..=sim::MAX_KARTS))]
    place: Option<usize>,
    /// How the race is seen
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// 640x360 at 25 frames a second, and not half of each; the file is about six times as large
    #[arg(long)]
    full: bool,
}

struct Camera {
    runner: Runner,
    scene: Scene,
    hud: Hud,
    renderer: Renderer,
    is_full: bool,
}

impl Camera {
    fn cut_to(&mut self, tick: u32) {
        self.runner.seek(tick);
        self.scene.cut(&self.runner);
    }

    fn advance(&mut self) {
        self.runner.advance(FRAME_TIME, &[]);
        self.scene.update(&self.runner, FRAME_TIME.as_secs_f32());
    }

    fn picture(&mut self) -> Framebuffer {
        self.scene.prepare(&Later::default());
        let (mut list, mut picture) = (DrawList::new(), Framebuffer::new(VIEW.x as usize, VIEW.y as usize));
        let pane = &self.scene.panes[0];
        self.scene.draw(&mut list, &self.runner);
        self.hud.draw_top(&mut list, pane.rect, &self.runner, pane.followed);
        self.hud.draw_bottom(&mut list, pane.rect, &self.runner, pane.followed);
        self.renderer.render(&list, &mut picture.canvas());
        if self.is_full { picture } else { halved(&picture) }
    }
}

pub fn export(file: &Path, replay: &Replay, track: Track, arguments: &Arguments) -> Result<(), Failure> {
    let runner = replay.watch(&track).map_err(|fault| Refusal::new(file, fault))?;
    let ticks = |time: Duration| time.as_millis() as u32 / TICK_MS;
    let (first, end) = (Race::COUNTDOWN_TICKS + ticks(arguments.from), replay.recording().ticks);
    if first >= end {
        return Err(Refusal::new(file, "it ends before the time that the GIF would start at").into());
    }
    let length = arguments.seconds.map_or(end - first, |seconds| ticks(seconds).min(end - first));
    let placed = |place| replay.recording().karts.iter().position(|log| log.score.place == place);
    let followed = arguments.place.map_or(Some(replay.first_player()), placed);
    let followed = followed.ok_or_else(|| Refusal::new(file, "it has too few karts for that --place"))?;
    let options = SceneOptions { view: arguments.view, ..SceneOptions::default() };
    let scene = Scene::new(Arc::new(track), &runner, &[followed], options);
    let mut camera =
        Camera { hud: Hud::new(&runner), renderer: Renderer::new(), is_full: arguments.full, runner, scene };
    write(&mut camera, first, length, &arguments.output)
        .map_err(|error| Refusal::new(&arguments.output, error).into())
}

fn write(camera: &mut Camera, first: u32, length: u32, output: &Path) -> io::Result<()> {
    let file = Output::open(output)?;
    let mut sample = |index: u32| {
        camera.cut_to(first + length * index / SAMPLED_FRAMES);
        camera.picture()
    };
    let samples: Vec<_> = (0..SAMPLED_FRAMES).map(&mut sample).collect();
    let (width, height) = (samples[0].width() as u16, samples[0].height() as u16);
    let palette =
        NeuQuant::new(4, 256, &samples.iter().flat_map(Framebuffer::bytes).copied().collect::<Vec<_>>());
    // By the top six bits of each channel.
    let nearest = |key: u32| {
        palette.index_of(
            &[key << 2 | 2, key >> 6 << 2 | 2, key >> 12 << 2 | 2, 255].map(|channel| channel as u8),
        ) as u8
    };
    let indices: Vec<u8> = (0..1 << 18).into_par_iter().map(nearest).collect();
    let index =
        |pixel: &u32| indices[(pixel >> 2 & 0x3f | pixel >> 4 & 0xfc0 | pixel >> 6 & 0x3_f000) as usize];

    let mut gif =
        gif::Encoder::new(file, width, height, &palette.color_map_rgb()).map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let steps: u16 = if camera.is_full { 1 } else { 2 };
    let frame_ticks = u32::from(steps) * FRAME_TIME.as_millis() as u32 / TICK_MS;
    camera.cut_to(first);
    let mut pictures = (0..length.div_ceil(frame_ticks).max(1)).progress().map(|_| {
        (0..steps).for_each(|_| camera.advance());
        camera.picture()
    });
    let pack = |picture: Framebuffer| {
        let buffer = Cow::Owned(picture.pixels().iter().map(index).collect());
        let mut frame = gif::Frame {
            width,
            height,
            delay: (frame_ticks * TICK_MS / 10) as u16,
            buffer,
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    };
    while let Some(batch) =
        Some(Vec::from_iter(pictures.by_ref().take(BATCH))).filter(|batch| !batch.is_empty())
    {
        for frame in batch.into_par_iter().map(pack).collect::<Vec<_>>() {
            gif.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        }
    }
    gif.into_inner().map_err(io::Error::other)?.finish()
}
