//! A ring that closes in stages.

use glam::DVec3;
use landloom_base::maths::ground_distance_m;

use crate::time::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stage {
    /// When the ring starts and stops closing, on the zone's clock.
    start_s: f64,
    end_s: f64,
    from_m: f64,
    to_m: f64,
}

/// What a zone did over its last tick to someone standing at a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ZoneEffect {
    /// The points to take.
    pub damage: f64,
    /// How far to move them: level, toward the centre, and never past it.
    pub push_m: DVec3,
}

/// A ring on the map that waits and closes by turns, and hurts and pushes those outside it.
///
/// ```
/// # use glam::DVec3;
/// # use landloom_gameplay::ShrinkingZone;
/// let mut zone = ShrinkingZone::new(DVec3::ZERO, 100.0).with_stage(10.0, 5.0, 50.0);
/// zone.tick(20.0);
/// // The ring passed 70 m at 13 s.
/// assert_eq!(zone.effect_at(DVec3::X * 70.0).damage, 70.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ShrinkingZone {
    centre: DVec3,
    first_radius_m: f64,
    stages: Vec<Stage>,
    damage_per_s: f64,
    push_m_per_s: f64,
    time_s: f64,
    last_tick_s: f64,
}

impl ShrinkingZone {
    /// A ring with no stages yet, which takes 10 points a second and pushes at 1.5 m/s.
    pub fn new(centre: DVec3, radius_m: f64) -> Self {
        Self {
            centre,
            first_radius_m: counted(radius_m),
            stages: Vec::new(),
            damage_per_s: 10.0,
            push_m_per_s: 1.5,
            time_s: 0.0,
            last_tick_s: 0.0,
        }
    }

    /// Adds a stage: it waits, and then closes at a steady rate to a radius. It never opens.
    #[must_use]
    pub fn with_stage(mut self, wait_s: f64, close_s: f64, radius_m: f64) -> Self {
        let start_s = self.stages.last().map_or(0.0, |last| last.end_s) + wait_s.max(0.0);
        let (end_s, from_m) = (start_s + close_s.max(0.0), self.final_radius_m());
        self.stages.push(Stage { start_s, end_s, from_m, to_m: radius_m.min(from_m).max(0.0) });
        self
    }

    /// Sets the points that it takes each second from those outside.
    #[must_use]
    pub fn with_damage(self, per_s: f64) -> Self {
        Self { damage_per_s: counted(per_s), ..self }
    }

    /// Sets how fast it pushes those outside toward its centre.
    #[must_use]
    pub fn with_push(self, speed_m_per_s: f64) -> Self {
        Self { push_m_per_s: counted(speed_m_per_s), ..self }
    }

    /// Lets time pass.
    pub fn tick(&mut self, dt_s: f64) {
        self.last_tick_s = counted(dt_s);
        self.time_s = (self.time_s + self.last_tick_s).min(f64::MAX);
    }

    /// Opens it again, and restarts its clock.
    pub fn reset(&mut self) {
        (self.time_s, self.last_tick_s) = (0.0, 0.0);
    }

    /// Its centre. Height plays no part.
    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    /// Its radius now.
    pub fn radius_m(&self) -> f64 {
        match self.running() {
            None => self.final_radius_m(),
            Some(stage) if self.time_s <= stage.start_s => stage.from_m,
            Some(Stage { start_s, end_s, from_m, to_m }) => {
                from_m + (to_m - from_m) * ((self.time_s - start_s) / (end_s - start_s))
            }
        }
    }

    /// The radius at which the present stage ends.
    pub fn next_radius_m(&self) -> f64 {
        self.running().map_or(self.final_radius_m(), |stage| stage.to_m)
    }

    /// How many stages are over.
    pub fn stages_done(&self) -> usize {
        self.stages.partition_point(|stage| stage.end_s <= self.time_s)
    }

    /// How long until it next closes: 0 while it is closing, and `None` after the last stage.
    pub fn closes_in_s(&self) -> Option<f64> {
        self.running().map(|stage| (stage.start_s - self.time_s).max(0.0))
    }

    /// Whether a place is safe now.
    pub fn contains(&self, position: DVec3) -> bool {
        ground_distance_m(position, self.centre) <= self.radius_m()
    }

    /// What the last tick did at a place, counting only the time for which it was outside.
    pub fn effect_at(&self, position: DVec3) -> ZoneEffect {
        let distance_m = ground_distance_m(position, self.centre);
        if !distance_m.is_finite() {
            return ZoneEffect::default();
        }
        let outside_s = (self.time_s - self.passes_s(distance_m)).max(0.0).min(self.last_tick_s);
        let inward = (self.centre - position).with_y(0.0).normalize_or_zero();
        let push_m = inward * (self.push_m_per_s * outside_s).min(distance_m);
        ZoneEffect { damage: self.damage_per_s * outside_s, push_m }
    }

    /// When the ring passes a distance from its centre, if it ever does.
    fn passes_s(&self, distance_m: f64) -> f64 {
        if distance_m > self.first_radius_m {
            return 0.0;
        }
        match self.stages.iter().find(|stage| stage.to_m < distance_m && stage.end_s.is_finite()) {
            None => f64::INFINITY,
            Some(Stage { start_s, end_s, from_m, to_m }) => {
                start_s + (end_s - start_s) * (from_m - distance_m) / (from_m - to_m)
            }
        }
    }

    fn running(&self) -> Option<&Stage> {
        self.stages.get(self.stages_done())
    }

    fn final_radius_m(&self) -> f64 {
        self.stages.last().map_or(self.first_radius_m, |last| last.to_m)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CENTRE: DVec3 = DVec3::new(30.0, 5.0, -40.0);

    fn zone() -> ShrinkingZone {
        (ShrinkingZone::new(CENTRE, 100.0).with_damage(3.0).with_push(2.0))
            .with_stage(10.0, 4.0, 60.0)
            .with_stage(6.0, 0.0, 40.0)
            .with_stage(0.0, 10.0, 0.0)
    }

    #[test]
    fn it_waits_and_closes_by_turns() {
        let mut zone = zone();
        for (time_s, expected) in [
            (9.0, (100.0, 60.0, 0, Some(1.0))),
            (11.0, (90.0, 60.0, 0, Some(0.0))),
            (14.0, (60.0, 40.0, 1, Some(6.0))),
            (20.0, (40.0, 0.0, 2, Some(0.0))),
            (25.0, (20.0, 0.0, 2, Some(0.0))),
            (99.0, (0.0, 0.0, 3, None)),
        ] {
            zone.reset();
            zone.tick(time_s);
            let (now_m, next_m) = (zone.radius_m(), zone.next_radius_m());
            assert_eq!((now_m, next_m, zone.stages_done(), zone.closes_in_s()), expected);
        }
    }

    #[test]
    fn one_long_tick_hurts_as_much_as_a_fine_count_of_the_time_outside() {
        for distance_m in [0.0, 5.0, 25.0, 50.0, 60.0, 77.0, 100.0, 140.0] {
            let place = CENTRE + DVec3::new(0.0, 900.0, distance_m);
            let (mut long, mut short, mut outside_s, mut damage) = (zone(), zone(), 0.0, 0.0);
            long.tick(27.0);
            for _ in 0..27_000 {
                short.tick(0.001);
                outside_s += if short.contains(place) { 0.0 } else { 0.001 };
                damage += short.effect_at(place).damage;
            }
            let effect = long.effect_at(place);
            assert!((effect.damage - 3.0 * outside_s).abs() < 0.01, "{distance_m} m");
            assert!((effect.damage - damage).abs() < 1e-6);
            let push_m = DVec3::NEG_Z * (2.0 * outside_s).min(distance_m);
            assert!(effect.push_m.abs_diff_eq(push_m, 0.01));
        }
    }

    #[test]
    fn senseless_numbers_leave_it_finite_and_it_never_opens() {
        for bad in [f64::NAN, -1.0, f64::INFINITY] {
            let mut zone = ShrinkingZone::new(CENTRE, 9.0).with_stage(bad, bad, bad).with_push(bad);
            zone.tick(bad);
            zone.tick(1.0);
            assert!((0.0..=9.0).contains(&zone.radius_m()));
            assert!(zone.effect_at(CENTRE + DVec3::X).damage.is_finite());
            assert_eq!(zone.effect_at(DVec3::NAN), ZoneEffect::default());
        }
    }
}
