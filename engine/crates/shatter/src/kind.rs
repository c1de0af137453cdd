//! A kind of prop, whose geometry is made when it is first needed.

use std::sync::{Arc, Once, OnceLock};

use landloom_recipe::BreakableKind;

use crate::solid::box_round;
use crate::{Fractured, Template, fractured, props};

pub struct Kind {
    pub name: String,
    pub radius_m: f64,
    pub height_m: f64,
    source: Source,
}

enum Source {
    Row { row: BreakableKind, whole: OnceLock<Template>, broken: OnceLock<Fractured>, ahead: Once },
    Game(Fractured),
}

impl Kind {
    pub fn of_row(name: &str, row: &BreakableKind) -> Self {
        let height_m = f64::from(row.height_m);
        let (whole, broken, ahead) = (OnceLock::new(), OnceLock::new(), Once::new());
        let source = Source::Row { row: row.clone(), whole, broken, ahead };
        Self {
            name: name.into(),
            radius_m: height_m * f64::from(row.width) / 2.0,
            height_m,
            source,
        }
    }

    pub fn of_game(name: &str, prop: Fractured) -> Self {
        let vertices = prop.whole.mesh().vertices.iter();
        let [low, high] = box_round(vertices.map(|vertex| vertex.position_m.as_dvec3()));
        let radius_m = high.max(-low).with_y(0.0).max_element();
        Self { name: name.into(), radius_m, height_m: high.y.max(0.0), source: Source::Game(prop) }
    }

    /// `None` if a game defined it.
    pub fn row(&self) -> Option<&BreakableKind> {
        match &self.source {
            Source::Row { row, .. } => Some(row),
            Source::Game(_) => None,
        }
    }

    /// The radius of what it stands on.
    pub fn base_m(&self) -> f64 {
        self.radius_m * self.row().map_or(1.0, |row| props::base_share(row.form))
    }

    pub fn whole(&self) -> &Template {
        match &self.source {
            Source::Row { row, whole, .. } => {
                whole.get_or_init(|| fractured::whole(&props::parts(row)))
            }
            Source::Game(prop) => &prop.whole,
        }
    }

    pub fn fractured(&self) -> &Fractured {
        match &self.source {
            Source::Row { row, broken, .. } => broken.get_or_init(|| {
                Fractured::assembled(self.whole().clone(), &props::parts(row), row.pieces, row.seed)
            }),
            Source::Game(prop) => prop,
        }
    }

    /// Breaks it on another thread, once, so that neither placing nor smashing waits for that.
    pub fn prepare(self: &Arc<Self>) {
        let Source::Row { ahead, .. } = &self.source else { return };
        ahead.call_once(|| {
            let kind = Arc::downgrade(self);
            let work = move || _ = kind.upgrade().inspect(|kind| _ = kind.fractured());
            // With no thread to be had, the first smash does the work.
            _ = std::thread::Builder::new().name("fracture".into()).spawn(work);
        });
    }
}

impl std::fmt::Debug for Kind {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.name.fmt(out)
    }
}
