//! Makes a track folder from a picture in any colours.

use std::path::Path;

use glam::Vec2;
use sim::{Course, CourseError, Hints, Map, Pose, Surface};

use super::{folder, start_line, unpack};
use crate::content::assets::TUNING;
use crate::content::reading::{Legend, Purpose};
use crate::content::source::{COLLISION, MANIFEST};
use crate::content::{Refusal, Source, Track, disk, read_map};

/// The lap count is chosen to make a race of about this long.
const RACE_SECONDS: f32 = 90.0;
const MOST_LAPS: f32 = 7.0;

/// A postcard is unpacked. Returns the doubt, if the route has one that the map maker must now settle in the new folder.
pub fn import(
    picture: &Path,
    start: Option<Pose>,
    folder: &Path,
    overwrite: bool,
) -> Result<Option<CourseError>, Refusal> {
    picture.metadata().map_err(|error| Refusal::new(picture, error))?;
    if disk::is_same_file(picture, &folder.join(COLLISION)) {
        return Err(Refusal::new(
            picture,
            "it would be overwritten by its own import: choose another folder",
        ));
    }
    let source = Source::file(picture.into());
    if matches!(source, Source::Pack(_)) {
        return unpack(&Track::read(source)?.source, folder, overwrite).map(|()| None);
    }
    let reading =
        read_map(&source, &Legend::default(), &Hints { start, ..Hints::default() }, Purpose::Import)?;
    let start = start.map(|start| Pose { position: start.position * reading.enlargement as f32, ..start });
    let name = toml::Value::from(source.listing(&Default::default()).name);
    let (mut map, mut manifest) = (Map::clone(&reading.map), format!("name = {name}\n"));

    let doubt = match reading.course {
        Ok(course) => {
            let laps = (RACE_SECONDS * 0.9 * TUNING.engine.top_speed / course.length())
                .round()
                .clamp(1.0, MOST_LAPS);
            manifest += &format!("laps = {laps}\nscale = {:?}\n", course.terrain().scale());
            if start.is_some() || !map.values().contains(&Surface::Start) {
                paint_start(&mut map, &course, reading.mended.filter(|_| start.is_none()));
            }
            None
        }
        Err(doubt @ CourseError::Doubtful(_)) => {
            if let Some(Pose { position: Vec2 { x, y }, facing }) = start {
                manifest += &format!(
                    "start = {{ x = {x}, y = {y}, heading = {:.0} }}\n",
                    facing.to_angle().to_degrees()
                );
            }
            manifest += "# The route is in doubt. Give points on the road, in driving order:\n# via = [[900, 300], [200, 250]]\n";
            Some(doubt)
        }
        Err(CourseError::NoRoad) => {
            return Err(Refusal::new(
                picture,
                "no loop was found in it: draw a closed ring, or the two edges of one, or point at the road with --start",
            ));
        }
        Err(error) => return Err(Refusal::new(picture, error)),
    };
    let files = [(COLLISION, folder::png(&folder::map_image(&map))), (MANIFEST, manifest.into_bytes())];
    folder::write(folder, &files, overwrite).map(|()| doubt)
}

/// Paints a line and its dot at the course's start, or at the place nearest to `band`, in place of any others.
fn paint_start(map: &mut Map, course: &Course, band: Option<Vec2>) {
    let scale = course.terrain().scale();
    let at_band =
        band.and_then(|band| course.station_near(band * scale)).map(|station| course.station(station));
    let start = at_band
        .map_or(course.start(), |station| Pose { position: station.position, facing: station.direction });
    start_line::paint(map, start, scale);
}
