//! Turns posed solids into one frame of pixel art, under one fixed light.

use glam::{IVec2, Vec2, Vec3};

use super::solid::Part;
use crate::Pixel;
use crate::noise::hills;

/// Rays start this far before the model's origin.
const STAND_OFF: f32 = 400.0;

/// A parallel projection, seen from the south.
#[derive(Clone, Copy)]
pub struct Camera {
    /// How far down the picture a step in y goes, and how far up it a step in z.
    slopes: Vec2,
    pub zoom: f32,
    light: Vec3,
}

impl Camera {
    /// The ground is not foreshortened, so footprints are true. The light is from the upper left.
    pub fn above() -> Self {
        Self { slopes: Vec2::new(1.0, 0.62), zoom: 1.0, light: Vec3::new(-0.52, -0.12, 0.846) }
    }

    /// The light is over the viewer's left shoulder.
    pub fn low_down(pitch_degrees: f32, zoom: f32) -> Self {
        let Vec2 { x: cos, y: sin } = Vec2::from_angle(pitch_degrees.to_radians());
        Self { slopes: Vec2::new(sin, cos), zoom, light: Vec3::new(-0.5, 0.5, 0.707) }
    }

    fn project(self, point: Vec3) -> Vec2 {
        Vec2::new(point.x, point.y * self.slopes.x - point.z * self.slopes.y) * self.zoom
    }

    fn ray(self, screen: Vec2) -> (Vec3, Vec3) {
        let down = Vec3::new(0.0, self.slopes.x, -self.slopes.y) / self.slopes.length_squared();
        let direction = Vec3::new(0.0, -self.slopes.y, -self.slopes.x).normalize();
        ((Vec3::X * screen.x + down * screen.y) / self.zoom - direction * STAND_OFF, direction)
    }
}

#[derive(Clone, Copy)]
struct Hit {
    part: usize,
    /// The part whose material shows: this one, or paint on it.
    coat: usize,
    point: Vec3,
    depth: f32,
}

/// Places are measured from the model's origin.
pub struct Frame {
    /// The corners of the rectangle round what shows.
    pub ink: [IVec2; 2],
    bounds: Bounds,
    pixels: Vec<Pixel>,
}

#[derive(Clone, Copy)]
struct Bounds(IVec2, IVec2);

impl Bounds {
    fn places(self) -> impl Iterator<Item = IVec2> {
        (self.0.y..self.1.y).flat_map(move |y| (self.0.x..self.1.x).map(move |x| IVec2::new(x, y)))
    }

    fn index(self, at: IVec2) -> Option<usize> {
        let is_inside = at.cmpge(self.0).all() && at.cmplt(self.1).all();
        is_inside.then(|| ((at.y - self.0.y) * (self.1.x - self.0.x) + at.x - self.0.x) as usize)
    }
}

impl Frame {
    pub fn render(parts: &[Part], camera: Camera) -> Self {
        let reach = |part: &Part| part.radius * camera.zoom * camera.slopes.length() + 2.0;
        let circles: Vec<_> = parts.iter().map(|part| (camera.project(part.centre), reach(part))).collect();
        let low = circles.iter().fold(Vec2::ZERO, |low, &(centre, reach)| low.min(centre - reach));
        let high = circles.iter().fold(Vec2::ZERO, |high, &(centre, reach)| high.max(centre + reach));
        let bounds = Bounds(low.floor().as_ivec2(), high.ceil().as_ivec2());

        let hit_at = |pixel: IVec2| {
            let is_near = |&part: &usize| circles[part].0.distance(pixel.as_vec2()) < circles[part].1;
            let near: Vec<usize> = (0..parts.len()).filter(is_near).collect();
            near.first()?;
            sample(parts, &near, camera, pixel.as_vec2())
        };
        let hits: Vec<Option<Hit>> = bounds.places().map(hit_at).collect();
        let hit = |at: IVec2| hits[bounds.index(at)?];
        let colour = |at: IVec2| {
            let mut neighbours = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y]
                .into_iter()
                .filter_map(|step| hit(at + step));
            let Some(hit) = hit(at) else {
                return neighbours.next().map_or([0; 4], |inside| parts[inside.coat].ramp.shade(0));
            };
            let is_behind_an_edge =
                neighbours.any(|near| near.part != hit.part && near.depth < hit.depth - 3.5);
            let Part { solid, ramp, .. } = parts[hit.coat];
            ramp.shade(match lit(parts, hit, camera) + solid.shade {
                _ if solid.glows => 3 + solid.shade,
                shade if is_behind_an_edge => (shade - 2).max(i32::from(camera.zoom < 2.0)),
                shade => shade,
            })
        };
        let pixels: Vec<Pixel> = bounds.places().map(colour).collect();
        let inked = bounds.places().zip(&pixels).filter(|(_, pixel)| pixel[3] > 0);
        let ink = inked.fold([IVec2::ZERO; 2], |[low, high], (at, _)| [low.min(at), high.max(at + 1)]);
        Self { ink, bounds, pixels }
    }

    pub fn pixel(&self, at: IVec2) -> Pixel {
        self.bounds.index(at).map_or([0; 4], |index| self.pixels[index])
    }
}

/// The material that covers most of a pixel. Averaging colours instead would muddy them.
fn sample(parts: &[Part], near: &[usize], camera: Camera, corner: Vec2) -> Option<Hit> {
    let offsets = (0..9).map(|index| (Vec2::new((index % 3) as f32, (index / 3) as f32) + 0.5) / 3.0);
    let hits: Vec<Hit> =
        offsets.filter_map(|offset| cast(parts, near, camera.ray(corner + offset))).collect();
    let like = |hit: Hit| hits.iter().filter(move |other| (other.part, other.coat) == (hit.part, hit.coat));
    let commonest = *hits.iter().max_by_key(|&&hit| like(hit).count()).filter(|_| hits.len() > 4)?;
    like(commonest).nth(like(commonest).count() / 2).copied()
}

fn cast(parts: &[Part], near: &[usize], (from, direction): (Vec3, Vec3)) -> Option<Hit> {
    let bodies = near.iter().filter(|&&part| !parts[part].solid.paint);
    let met = bodies.filter_map(|&part| Some((part, parts[part].meet(from, direction)?)));
    let (part, depth) = met.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let point = from + direction * depth;
    // Paint covers only the solids that are listed before it.
    let covers =
        |&&coat: &&usize| coat > part && parts[coat].solid.paint && parts[coat].distance(point) <= 0.0;
    // What is below the ground is buried.
    (point.z > -0.5).then(|| Hit { part, coat: *near.iter().rfind(covers).unwrap_or(&part), point, depth })
}

/// A shade from 1 to 4.
fn lit(parts: &[Part], hit: Hit, camera: Camera) -> i32 {
    let part = &parts[hit.part];
    let normal = part.normal(hit.point);
    let shades =
        |other: &Part| other.meet(hit.point + normal * 0.9, camera.light).is_some_and(|far| far > 1.0);
    let is_shaded = parts.iter().filter(|other| !other.solid.paint).any(shades);
    let local = (part.local(hit.point) * 3.0).as_ivec3();
    let mottle =
        hills(IVec2::new(local.x + local.y / 2, local.z * 3 / 2 + local.y), 3, hit.part as u32) - 128;
    let light = normal.dot(camera.light) - 0.3 * f32::from(is_shaded)
        + parts[hit.coat].solid.rough * mottle as f32 / 200.0;
    [0.22, 0.66, 0.93].iter().filter(|&&step| light > step).count() as i32 + 1
}
