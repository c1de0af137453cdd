//! The simulation.

use landloom_recipe::{Recipe, WeatherKind};
use landloom_world::World;

use crate::course::Course;
use crate::settings::Settings;
use crate::weather::change::Change;
use crate::weather::cycle::Spell;
use crate::weather::ground::Ground;
use crate::weather::levels::Levels;
use crate::{Moment, SceneState, SkyState, WeatherState, WindState};

/// The sky, the weather and the wind over time.
///
/// It takes fixed steps inside, so the state at a time is the same at any frame rate, and on any
/// machine. A recipe's value that is out of range counts as its default.
///
/// ```
/// # use landloom_recipe::{Recipe, WeatherKind};
/// # use landloom_sim::Simulation;
/// let mut simulation = Simulation::without_world(&Recipe::default());
/// simulation.set_kind(WeatherKind::Rain);
/// simulation.tick(10.0);
/// assert!(simulation.state().weather.rain > 0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    pub(crate) settings: Settings,
    pub(crate) course: Course,
    pub(crate) moment: Moment,
}

impl Default for Simulation {
    fn default() -> Self {
        Self::without_world(&Recipe::default())
    }
}

impl Simulation {
    /// The most time that one [`tick`](Self::tick) or [`replay`](Self::replay) covers: 31 days.
    pub const LONGEST_S: f64 = 31.0 * 86_400.0;

    /// A world as it opens, with its weather settled.
    pub fn new(recipe: &Recipe, world: &World) -> Self {
        Self::open(Settings { world_latitude_degrees: latitude_of(world), ..Settings::new(recipe) })
    }

    /// The same with no world, as on a server. The latitude is the recipe's, or else 45 degrees.
    pub fn without_world(recipe: &Recipe) -> Self {
        Self::open(Settings::new(recipe))
    }

    fn open(settings: Settings) -> Self {
        let course = Course::new(&settings);
        Self { moment: Moment::still(state_of(&settings, &course)), settings, course }
    }

    /// What a frame drawn now shows.
    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// The sky, the weather and the wind now.
    pub fn state(&self) -> &SceneState {
        &self.moment.current
    }

    /// The weather that it has or is changing to: the chosen kind, or the cycle's.
    pub fn kind(&self) -> WeatherKind {
        self.course.spell.kind
    }

    /// The wind at another time, for a plot or a forecast, if nothing changes the weather's
    /// course. Its travels are the present ones.
    pub fn wind_at(&self, clock_s: f64) -> WindState {
        let clock_s = if clock_s.is_finite() { clock_s } else { self.state().clock_s };
        let wind = self.course.wind(&self.settings, clock_s);
        let WindState { travel_m, steady_travel_m, .. } = self.state().wind;
        WindState { travel_m, steady_travel_m, ..wind }
    }

    /// Lets time pass. A negative time, or one that is not finite, counts as none.
    pub fn tick(&mut self, dt_s: f64) {
        let previous = self.moment.current;
        let clock_s = previous.clock_s + usable_s(dt_s);
        self.course.run(&self.settings, clock_s);
        let current = state_of(&self.settings, &self.course.later(&self.settings, clock_s));
        self.moment = Moment { previous, current };
    }

    /// Opens the world again with its present settings, and runs it to a time.
    pub fn replay(&mut self, clock_s: f64) {
        let clock_s = usable_s(clock_s);
        self.course = Course::new(&self.settings);
        self.course.run(&self.settings, clock_s);
        self.show(clock_s);
    }

    /// Follows a recipe's sky, weather and wind from now on. The weather eases to it.
    ///
    /// It costs next to nothing while those are unchanged, so it can be called in every frame.
    pub fn set_recipe(&mut self, recipe: &Recipe) {
        if !self.settings.follow(recipe) {
            let Settings { world_latitude_degrees, indoors, .. } = self.settings;
            self.adopt(Settings { world_latitude_degrees, indoors, ..Settings::new(recipe) });
        }
    }

    /// Takes a new world's latitude, for where the recipe has none.
    pub fn set_world(&mut self, world: &World) {
        let world_latitude_degrees = latitude_of(world).or(self.settings.world_latitude_degrees);
        self.adopt(Settings { world_latitude_degrees, ..self.settings.clone() });
    }

    /// Eases to a kind of weather, as a change of `weather.kind` does.
    pub fn set_kind(&mut self, kind: WeatherKind) {
        self.settings.weather.kind = kind;
        if kind != self.kind() {
            self.alter(|course, settings| {
                course.spell = Spell { kind, start_s: course.clock_s, ..course.spell };
                course.aim(settings);
            });
        }
    }

    /// Says whether the viewer is indoors, where the wind is exactly zero at once.
    pub fn set_indoors(&mut self, indoors: bool) {
        self.adopt(Settings { indoors, ..self.settings.clone() });
    }

    /// Sets the cloud, fog, rain, snow and ground at once. From there they ease, dry and melt
    /// toward the settings. The lightning and the rain clock are left as they are.
    pub fn set_weather(&mut self, weather: &WeatherState) {
        let share = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        self.alter(|course, settings| {
            let from = Levels {
                cloudiness: share(weather.cloudiness),
                gloom: share(weather.gloom),
                fog: share(weather.fog),
                rain: share(weather.rain),
                snowfall: share(weather.snowfall),
                ..course.change.at(course.clock_s)
            };
            course.set_off(settings, from);
            course.ground.wetness = share(weather.wetness).into();
            course.ground.snow_cover = share(weather.snow_cover).into();
        });
    }

    /// Ends any change at once, and leaves the ground as if this weather had always been.
    pub fn settle(&mut self) {
        self.alter(|course, settings| {
            course.ground = Ground::settled(&settings.weather, &course.change.to);
            course.change = Change::settled(course.change.to);
        });
    }

    fn adopt(&mut self, settings: Settings) {
        if settings == self.settings {
            return;
        }
        // The time since the last step passed under the old settings.
        self.course = self.course.later(&self.settings, self.state().clock_s);
        let (old, new) = (&self.settings.weather, &settings.weather);
        if (old.kind, old.cycle) != (new.kind, new.cycle) {
            self.course.spell =
                Spell { kind: new.kind, start_s: self.course.clock_s, ..self.course.spell };
        }
        self.settings = settings;
        self.course.aim(&self.settings);
        self.show(self.course.clock_s);
    }

    fn alter(&mut self, alter: impl FnOnce(&mut Course, &Settings)) {
        self.course = self.course.later(&self.settings, self.state().clock_s);
        alter(&mut self.course, &self.settings);
        self.show(self.course.clock_s);
    }

    /// Cuts to a time, so that nothing seems to have moved there.
    fn show(&mut self, clock_s: f64) {
        let course = self.course.later(&self.settings, clock_s);
        self.moment = Moment::still(state_of(&self.settings, &course));
    }
}

fn usable_s(time_s: f64) -> f64 {
    if time_s.is_finite() { time_s.clamp(0.0, Simulation::LONGEST_S) } else { 0.0 }
}

fn latitude_of(world: &World) -> Option<f32> {
    let latitude = world.climate.as_ref().map(|climate| climate.latitude_degrees);
    latitude.filter(|degrees| degrees.abs() <= 90.0)
}

pub(crate) fn state_of(settings: &Settings, course: &Course) -> SceneState {
    let (clock_s, weather) = (course.clock_s, course.weather(settings));
    let sky = SkyState::at(&settings.sky, settings.latitude_degrees(), clock_s, &weather);
    SceneState { clock_s, sky, weather, wind: course.wind(settings, clock_s) }
}
