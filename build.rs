//! `assets/` and `maps/` are embedded, so a change to either must rebuild the game.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=maps");
}
