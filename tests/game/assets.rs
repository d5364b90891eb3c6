//! What is built into the game is whole and up to date.

use paintkart::art::{ART, Model, bake, baked};
use paintkart::content::assets;

use crate::support::assert_same_picture;

#[test]
fn baked_sheets_match_their_models() {
    assert_eq!(assets::names_in("baked"), assets::names_in("art/models"));
    for name in assets::names_in("art/models") {
        let (fresh, (_, stored)) = (bake::sheet(&Model::load(name)), baked(name));
        assert_same_picture(&format!("rebake-{name}"), &fresh, &stored);
    }
}

#[test]
fn every_theme_loads_and_every_team_has_a_kart_of_its_own() {
    assert!(assets::names_in("themes").iter().all(|name| !ART.theme(name).scenery.is_empty()));
    let mut karts: Vec<Vec<_>> = (0..sim::MAX_KARTS)
        .map(|team| ART.kart(team).frame(glam::Vec2::X, 0.0))
        .map(|kart| (0..1600).map(|at| kart.pixel(at % 40, at / 40).bits()).collect())
        .collect();
    karts.sort();
    karts.dedup();
    assert_eq!(karts.len(), sim::MAX_KARTS);
}
