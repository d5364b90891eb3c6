//! Why a map is not a course: what is wrong, where, and how to mend it.

use glam::Vec2;

use crate::Surface;

/// Positions are in map pixels.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CourseError {
    #[error("it has no road: paint the loop in mid grey (#808080)")]
    NoRoad,
    #[error("its road near {} makes no loop: paint a closed ring, with something other than road inside it", Place(*.0))]
    NoLoop(Vec2),
    #[error("the loop is {} at {}: {}", .0.state(), Place(.0.at), .0.remedy())]
    Broken(Gap),
    #[error("its loop near {} is too short to race: paint a longer loop or a narrower road, or raise the scale", Place(*.0))]
    TooShort(Vec2),
    #[error("its lap would take over an hour: paint a wider road, or lower the scale")]
    TooLong,
    #[error("at this scale its road near {} is narrower than a kart: raise the scale, or leave it out", Place(*.0))]
    TooNarrow(Vec2),
    #[error("the start at {} is not on the loop: move it onto the road", Place(*.0))]
    StartOffRoad(Vec2),
    #[error(
        "the route is in doubt at {}: two laps fit the paint there. Repaint the junction or the line that splits \
         the road, paint a start line on the loop you mean, or give points in driving order in track.toml, as in via = [[900, 300], [200, 250]]",
        Place(*.0)
    )]
    Doubtful(Vec2),
    #[error("no lap passes the via points in their order, from {} on: put each on the road, in driving order", Place(*.0))]
    ViaMissed(Vec2),
    #[error(
        "the bridge deck at {} is too square to tell which road is on top: paint it longer along the upper road",
        Place(*.0)
    )]
    SquareDeck(Vec2),
    #[error("the ramp at {} comes after its water, not before it: move the ramp, or turn the race round", Place(*.0))]
    BackwardsJump(Vec2),
}

impl CourseError {
    pub fn at(&self) -> Option<Vec2> {
        match *self {
            Self::NoRoad | Self::TooLong => None,
            Self::Broken(Gap { at, .. })
            | Self::NoLoop(at)
            | Self::TooShort(at)
            | Self::TooNarrow(at)
            | Self::StartOffRoad(at)
            | Self::Doubtful(at)
            | Self::ViaMissed(at)
            | Self::SquareDeck(at)
            | Self::BackwardsJump(at) => Some(at),
        }
    }
}

/// Where a road that would be a loop is cut.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub at: Vec2,
    /// The worst of what lies across it.
    pub surface: Surface,
    /// In road widths.
    pub length: f32,
    /// Lines from one side to the other, which together span the road.
    pub spans: Vec<[Vec2; 2]>,
    /// How far apart those lines are.
    pub pitch: f32,
    pub road_width: f32,
}

impl Gap {
    pub fn state(&self) -> &'static str {
        match self.surface {
            Surface::Wall => "blocked",
            Surface::Water => "flooded",
            _ => "broken",
        }
    }

    fn remedy(&self) -> &'static str {
        match self.surface {
            Surface::Wall => "paint road over the wall there",
            Surface::Water => {
                "paint road over the water there, or put a magenta ramp before it and keep the jump under five road widths"
            }
            _ => "join the two ends with road",
        }
    }
}

/// A point as a painter's program shows it.
pub struct Place(pub Vec2);

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "({}, {})", self.0.x as i32, self.0.y as i32)
    }
}
