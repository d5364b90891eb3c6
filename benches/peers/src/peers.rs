//! Times Paintkart's blitter beside its peers. `docs/performance.md` has the method and the results.

#[cfg(has_blend2d)]
mod blend2d;
mod geometry;
mod library;
mod libyuv;
mod pixman;
mod rust_crates;
mod sdl;
mod sheets;

use std::error::Error;
use std::path::{Path, PathBuf};

use bench::{Art, Contender, Effort, Limit, Ours, Scene, Size};
use clap::Parser;
use paintkart_blit::Simd;

#[derive(Parser)]
struct Arguments {
    /// Cover every scene in about a quarter of the time
    #[arg(long)]
    quick: bool,
    /// Write every measurement
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Chart the ratios for full-colour art
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Also time the sprites in a folder of sheets, each a PNG with a TextureAtlas XML file
    #[arg(long, value_name = "DIR")]
    sprites: Option<PathBuf>,
    /// Only the scenes whose name, target and art match one of these, as in "keyed32 640x360 full"
    #[arg(long, value_name = "TEXT")]
    scene: Vec<String>,
    /// Leave out the contenders with these names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    without: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn boxed(contender: impl Contender + 'static) -> Box<dyn Contender> {
    Box::new(contender)
}

/// Everyone who can take part, and why each of the others cannot.
fn contenders() -> (Vec<Box<dyn Contender>>, Vec<String>) {
    let mut present = vec![boxed(Ours::new(Simd::best(), 1)), boxed(Ours::new(Simd::best(), 2))];
    present.extend(Simd::available().map(Ours::variant).map(boxed));
    present.push(boxed(Ours::compact()));
    present.extend([Limit::Memcpy, Limit::Fill].map(boxed));
    present.extend([boxed(rust_crates::Blit), boxed(rust_crates::TinySkia), boxed(rust_crates::Vello)]);
    #[cfg(has_blend2d)]
    present.extend(blend2d::Blend2d::settings().map(boxed));

    let mut missing = Vec::new();
    if cfg!(not(has_blend2d)) {
        missing.push(
            "blend2d: BLEND2D_DIR does not name an installed copy of 0.21; it leads most scenes".into(),
        );
    }
    let loaded = [
        ("sdl2", sdl::Sdl::version_2().map(boxed)),
        ("sdl3", sdl::Sdl::version_3().map(boxed)),
        ("pixman", pixman::Pixman::load().map(boxed)),
        ("libyuv", libyuv::Libyuv::load().map(boxed)),
    ];
    for (name, loaded) in loaded {
        match loaded {
            Ok(contender) => present.push(contender),
            Err(error) => missing.push(format!("{name}: {error}")),
        }
    }
    (present, missing)
}

/// Cargo runs a benchmark in its package's folder, but a typed path is meant from the shell's.
fn as_typed(path: &Path) -> PathBuf {
    std::env::var_os("PWD").map_or(path.into(), |folder| Path::new(&folder).join(path))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let (mut contenders, mut missing) = contenders();
    contenders.retain(|contender| !arguments.without.contains(&contender.name()));
    missing.extend(arguments.without.iter().map(|name| format!("{name}: left out on request")));

    let mut scenes = Scene::standard(&Size::STANDARD);
    scenes.extend(Scene::untuned());
    if let Some(folder) = &arguments.sprites {
        scenes.extend(Scene::of_sprites(sheets::load(&as_typed(folder))?, &Size::STANDARD));
    }
    let label = |scene: &Scene| format!("{} {} {:?}", scene.name, scene.size, scene.art).to_lowercase();
    scenes.retain(|scene| {
        arguments.scene.is_empty()
            || arguments.scene.iter().any(|text| text.split(' ').all(|word| label(scene).contains(word)))
    });

    let results =
        bench::run(&scenes, &contenders, if arguments.quick { Effort::QUICK } else { Effort::FULL });
    println!(
        "Mpix/s on one thread, with {}. \"2 threads\" is our gain from a second.\n",
        Simd::best().name()
    );
    println!("{}", bench::peer_table(&results.rows));
    missing.iter().for_each(|why| println!("MISSING {why}"));
    results.wrong_pictures.iter().for_each(|what| println!("WRONG PICTURE {what}"));

    if let Some(path) = &arguments.json {
        std::fs::write(as_typed(path), serde_json::to_string_pretty(&results.rows)?)?;
    }
    if let Some(path) = &arguments.chart {
        let full_colour =
            bench::comparisons(&results.rows).into_iter().filter(|each| each.first().art == Art::Full);
        let bars: Vec<_> =
            full_colour.filter_map(|each| Some((each.label(), each.ratio("paintkart")?))).collect();
        std::fs::write(
            as_typed(path),
            bench::chart("Our speed in times the best peer's, on one thread", &bars),
        )?;
    }
    if results.wrong_pictures.iter().any(|what| what.starts_with("paintkart")) {
        Err("our own picture was wrong".into())
    } else {
        Ok(())
    }
}
