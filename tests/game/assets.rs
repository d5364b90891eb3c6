//! What is built into the game is whole and up to date.

use std::collections::BTreeSet;
use std::path::Path;

use bake::{Sheet, Sources};
use glam::Vec2;
use image::RgbaImage;
use paintkart::art::{Figure, KartPose, Theme};
use paintkart::content::{KARTS, assets};

use crate::support::assert_same_picture;

#[test]
fn baked_sheets_match_their_sources() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let art = folder.join("art");
    let sources = Sources::open(&art).unwrap();
    let picture = |sheet: Sheet| {
        let size = sheet.layout.size();
        RgbaImage::from_raw(size.x as u32, size.y as u32, sheet.pixels.concat()).unwrap()
    };
    let mut sheets = 0;
    for (name, fresh) in sources.list().iter().flat_map(|source| sources.bake(source).unwrap()) {
        let stored = Sheet::from_png(assets::bytes(&format!("baked/{name}.png"))).unwrap();
        assert_eq!(fresh.layout, stored.layout, "{name}");
        assert_same_picture(&format!("rebake-{}", name.replace('/', "-")), &picture(fresh), &picture(stored));
        sheets += 1;
    }
    let kinds = folder.join("baked").read_dir().unwrap();
    let stored: usize = kinds.map(|kind| kind.unwrap().path().read_dir().unwrap().count()).sum();
    assert_eq!(stored, sheets, "a sheet has lost its source");
}

#[test]
fn every_theme_loads_for_both_views_and_in_high_contrast() {
    let themes = assets::names_in("themes");
    assert!(themes.len() >= 6);
    for (name, high_contrast) in themes.iter().flat_map(|name| [(name, false), (name, true)]) {
        let theme = Theme::get(name, high_contrast);
        assert!(theme.horizon().layer_count() >= 4 && theme.ground.water.frames.len() > 1, "{name}");
        let mut props = theme.scenery.iter().flat_map(|tier| &tier.models);
        assert!(
            props.clone().count() >= 7
                && props.all(|prop| !prop.figure.chase().far.facing(Vec2::X).is_blank())
        );
    }
}

#[test]
fn karts_differ_in_outline_by_kind_in_colour_by_team_and_in_picture_by_pose() {
    let pixels = |kind, team, pose| {
        let figure = Figure::kart(kind, team);
        let sheet = &figure.chase().near;
        let (frame, origin) = (sheet.frame(Vec2::NEG_Y, pose), sheet.origin.as_ivec2());
        (0..6400)
            .map(|at| frame.pixel(origin.x - 40 + at % 80, origin.y - 66 + at / 80).bits())
            .collect::<Vec<_>>()
    };
    let kinds: Vec<_> = (0..KARTS.len()).map(|kind| pixels(kind, 0, KartPose::Straight)).collect();
    for (a, b) in (0..kinds.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let differing = kinds[a].iter().zip(&kinds[b]).filter(|(a, b)| (**a == 0) != (**b == 0)).count();
        assert!(differing > 150, "{} and {} differ by {differing} pixels", KARTS[a].id, KARTS[b].id);
    }
    let teams: BTreeSet<_> = (0..sim::MAX_KARTS).map(|team| pixels(0, team, KartPose::Straight)).collect();
    assert_eq!(teams.len(), sim::MAX_KARTS);
    for kind in 0..KARTS.len() {
        assert_eq!(BTreeSet::from(bake::KART_POSES.map(|pose| pixels(kind, 0, pose))).len(), 4);
    }
}
