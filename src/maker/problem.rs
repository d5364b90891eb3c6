//! One thing that is wrong with a track.

use glam::Vec2;
use serde::Serialize;
use sim::{CourseError, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It cannot be raced.
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub level: Level,
    pub kind: &'static str,
    /// What is wrong, where, and how to mend it.
    pub message: String,
    /// In pixels of the collision image.
    pub at: [i32; 2],
}

impl Problem {
    pub fn warning(kind: &'static str, at: Vec2, what: impl std::fmt::Display, remedy: &str) -> Self {
        Self {
            level: Level::Warning,
            kind,
            message: format!("{what} at {}: {remedy}", Place(at)),
            at: at.as_ivec2().into(),
        }
    }

    pub fn error(kind: &'static str, at: Vec2, what: impl std::fmt::Display, remedy: &str) -> Self {
        Self { level: Level::Error, ..Self::warning(kind, at, what, remedy) }
    }

    /// Whether there is no loop yet for anything else to be wrong with.
    pub fn is_of_the_whole(&self) -> bool {
        matches!(self.kind, "no-road" | "no-loop")
    }

    /// `middle` is the place for a fault that is nowhere in particular.
    pub fn of_course(error: &CourseError, middle: Vec2) -> Self {
        let kind = match error {
            CourseError::NoRoad => "no-road",
            CourseError::NoLoop(_) => "no-loop",
            CourseError::Broken(gap) => gap.state(),
            CourseError::TooShort(_) | CourseError::TooLong => "length",
            CourseError::TooNarrow(_) => "narrow",
            CourseError::StartOffRoad(_) => "start",
            CourseError::Doubtful(_) | CourseError::ViaMissed(_) => "route",
            CourseError::SquareDeck(_) => "bridge",
            CourseError::BackwardsJump(_) => "ramp",
        };
        Self {
            level: Level::Error,
            kind,
            message: error.to_string(),
            at: error.at().unwrap_or(middle).as_ivec2().into(),
        }
    }
}

/// The first of each cluster of findings, so that one fault is reported once. Give them worst first.
pub fn apart<T>(findings: impl IntoIterator<Item = (Vec2, T)>, distance: f32) -> Vec<(Vec2, T)> {
    const MOST_OF_A_KIND: usize = 8;
    let mut kept: Vec<(Vec2, T)> = Vec::new();
    for finding in findings {
        if kept.len() == MOST_OF_A_KIND {
            break;
        }
        if kept.iter().all(|other| other.0.distance(finding.0) > distance) {
            kept.push(finding);
        }
    }
    kept
}
