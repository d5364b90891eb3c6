//! Times everything that a user waits for, on usual inputs and on ones ten times the size or more; and plays for two
//! hours of game time: `cargo bench --bench tour -- [screens] [commands] [soak]`.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod hands;
mod screens;
mod soak;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    engine::return_freed_memory();
    engine::join_the_workers();
    // The game makes these while its window opens.
    _ = (&*paintkart::art::ART, &*paintkart::sound::SOUNDS);
    let named = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    let parts =
        [("screens", screens::run as fn() -> Outcome), ("commands", commands::run), ("soak", soak::run)];
    parts
        .iter()
        .filter(|part| named.is_empty() || named.iter().any(|name| name == part.0))
        .try_for_each(|part| part.1())
}
