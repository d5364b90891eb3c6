//! `paintkart bench`: the blitter's speed beside the memory's.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use bench::{Contender, Effort, Image, Limit, Ours, Scene, Size};
use blit::Simd;

use super::{Failure, count_parser, print_json};
use crate::content::{Refusal, disk, picture};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many threads the blitter may use
    #[arg(long, default_value_t = 1, value_parser = count_parser(1..=256))]
    threads: usize,
    /// The instruction set: portable, avx2, avx512 or neon [default: the best that this machine has]
    #[arg(long, value_parser = parse_simd)]
    simd: Option<Simd>,
    /// The target's size [default: both 640x360 and 1920x1080]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<Size>,
    /// Time your own sprite, upright, turned and scaled, in place of the usual scenes
    #[arg(long, value_name = "FILE.png")]
    sprite: Option<PathBuf>,
    /// Time only the scenes whose names contain this
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Take a quarter of the time, for rougher figures
    #[arg(long)]
    quick: bool,
    /// Also draw a chart
    #[arg(long, value_name = "FILE.svg", value_parser = parse_chart_path)]
    chart: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

fn parse_simd(name: &str) -> Result<Simd, String> {
    let is_meant = |simd: &Simd| simd.name().eq_ignore_ascii_case(&name.replace('-', ""));
    let names = || Simd::available().map(Simd::name).collect::<Vec<_>>().join(", ");
    Simd::available().find(is_meant).ok_or_else(|| format!("this machine has only: {}", names()))
}

fn parse_size(text: &str) -> Result<Size, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=picture::MAX_SIDE as usize).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }));
    size.ok_or_else(|| format!("give a size like 1280x720, up to {} a side", picture::MAX_SIDE))
}

fn parse_chart_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then(|| text.into()).ok_or("the chart is SVG, so its name must end in .svg")
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let sizes = arguments.size.map_or(Size::STANDARD.to_vec(), |size| vec![size]);
    let mut scenes = match &arguments.sprite {
        Some(path) => Scene::of_sprites(vec![load_sprite(path)?], &sizes),
        None => Scene::standard(&sizes),
    };
    scenes.retain(|scene| scene.name.contains(arguments.scene.as_deref().unwrap_or_default()));
    if scenes.is_empty() {
        return Err(Failure::Other("no scene at this size has such a name".into()));
    }
    let ours = Ours::new(arguments.simd.unwrap_or_else(Simd::best), arguments.threads);
    let heading = format!("Blitter speed with {} on {} thread(s)", ours.simd(), ours.threads());
    let contenders: [Box<dyn Contender>; 3] =
        [Box::new(ours), Box::new(Limit::Memcpy), Box::new(Limit::Fill)];
    let results =
        bench::run(&scenes, &contenders, if arguments.quick { Effort::QUICK } else { Effort::FULL });
    if let Some(wrong) = results.wrong_pictures.first() {
        return Err(Failure::Other(format!("the blitter drew a wrong picture: {wrong}")));
    }

    if arguments.json {
        print_json(out, &results.rows)?;
    } else {
        write!(out, "{heading}\n\n{}", bench::limit_table(&results.rows))?;
    }
    if let Some(path) = &arguments.chart {
        let bar = |each: bench::Comparison| {
            Some((each.label(), each.speed("paintkart")? / each.speed("limit-memcpy")?))
        };
        let bars: Vec<_> = bench::comparisons(&results.rows).into_iter().filter_map(bar).collect();
        disk::write(path, bench::chart(&format!("{heading}, in times memcpy's"), &bars).as_bytes())?;
    }
    Ok(())
}

fn load_sprite(path: &Path) -> Result<Image, Refusal> {
    let file = File::open(path).map_err(|error| Refusal::new(path, error))?;
    let image =
        picture::decode(BufReader::new(file)).map_err(|cause| Refusal::new(path, cause))?.into_rgba8();
    let pixels = image.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect();
    Ok(Image { width: image.width() as usize, height: image.height() as usize, pixels })
}
