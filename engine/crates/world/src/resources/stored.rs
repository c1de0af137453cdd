//! The rules as bytes, for a pack and for the digest: little-endian words, with counts before lists.

use landloom_base::Key;

use super::rules::{Form, Province, Rule, Rules};
use super::{Resource, ResourceClass, Resources};

const FORMS: [Form; 6] =
    [Form::Layer, Form::Lode, Form::Seam, Form::Pocket, Form::Aquifer, Form::Channel];
/// A table's limit.
const MOST_ROWS: u32 = 255;
/// No recipe's multipliers come to more than this.
const MOST_FACTOR: f32 = 1e6;

#[doc(hidden)]
impl Resources {
    /// Raised when the same rules start to give other strata or veins.
    pub const VERSION: u64 = 1;

    pub fn to_bytes(&self) -> Vec<u8> {
        self.write(true)
    }

    /// Reads what [`Self::to_bytes`] wrote; `None` if it is damaged.
    pub fn from_bytes(key: Key, bytes: &[u8]) -> Option<Self> {
        let mut from = Reader(bytes);
        let (seed, [cell_m], [floor_m]) =
            (from.word()?, from.floats(40.0, 500.0)?, from.floats(300.0, 2000.0)?);
        let ([folding_m], [clustering]) = (from.floats(0.0, 400.0)?, from.floats(0.0, 1.0)?);
        let kinds: Vec<_> = (0..from.count()?).map(|_| from.resource()).collect::<Option<_>>()?;
        let provinces = (0..from.count()?).map(|_| {
            let [soil, soft_rock, water_table_m, saturation] = from.floats(0.0, MOST_FACTOR)?;
            let weights = from.weights(kinds.len())?;
            Some(Province { soil, soft_rock, water_table_m, saturation, weights })
        });
        let provinces = provinces.collect::<Option<_>>()?;
        let mut linings: [Vec<f32>; 5] = Default::default();
        for lining in &mut linings {
            *lining = from.weights(kinds.len())?;
        }
        let rules = Rules { seed, cell_m, floor_m, folding_m, clustering, provinces, linings };
        from.0.is_empty().then(|| Self::new(key, kinds, rules))
    }

    /// A hash of all that decides what lies below, apart from the rest of the world.
    pub(crate) fn digest(&self) -> Key {
        Key::builder("resources").number(Self::VERSION).bytes(&self.write(false)).finish()
    }

    fn write(&self, with_colors: bool) -> Vec<u8> {
        fn floats(to: &mut Vec<u8>, values: &[f32]) {
            to.extend(values.iter().flat_map(|value| (value + 0.0).to_le_bytes()));
        }
        fn words(to: &mut Vec<u8>, values: &[u32]) {
            to.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        }
        let (rules, mut to) = (&self.rules, Vec::new());
        words(&mut to, &[rules.seed]);
        floats(&mut to, &[rules.cell_m, rules.floor_m, rules.folding_m, rules.clustering]);
        words(&mut to, &[self.kinds.len() as u32]);
        for Resource { name, class, color, density_kg_per_m3, rarity, rule } in &self.kinds {
            words(&mut to, &[name.len() as u32]);
            to.extend(name.as_bytes());
            words(&mut to, &[*class as u32, rule.form as u32, rule.seed]);
            floats(&mut to, if with_colors { color } else { &[] });
            floats(&mut to, &[*rarity, rule.porosity, *density_kg_per_m3]);
            floats(&mut to, [rule.depth_m, rule.radius_m].as_flattened());
            floats(&mut to, &rule.leanings);
        }
        words(&mut to, &[rules.provinces.len() as u32]);
        for it in &rules.provinces {
            floats(&mut to, &[it.soil, it.soft_rock, it.water_table_m, it.saturation]);
            floats(&mut to, &it.weights);
        }
        rules.linings.iter().for_each(|weights| floats(&mut to, weights));
        to
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn word(&mut self) -> Option<u32> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u32::from_le_bytes(*word))
    }

    fn count(&mut self) -> Option<u32> {
        self.word().filter(|count| (1..=MOST_ROWS).contains(count))
    }

    fn floats<const N: usize>(&mut self, least: f32, most: f32) -> Option<[f32; N]> {
        let mut values = [0.0; N];
        for value in &mut values {
            *value = Some(f32::from_bits(self.word()?)).filter(|it| (least..=most).contains(it))?;
        }
        Some(values)
    }

    fn weights(&mut self, count: usize) -> Option<Vec<f32>> {
        (0..count).map(|_| Some(self.floats::<1>(0.0, MOST_FACTOR)?[0])).collect()
    }

    fn resource(&mut self) -> Option<Resource> {
        let length = self.count()? as usize;
        let name = str::from_utf8(self.0.split_off(..length)?).ok()?;
        let class = *ResourceClass::ALL.get(self.word()? as usize)?;
        let (form, seed) = (*FORMS.get(self.word()? as usize)?, self.word()?);
        let [red, green, blue, rarity, porosity] = self.floats(0.0, 1.0)?;
        let [density] = self.floats(0.0, MOST_FACTOR)?;
        let (depth_m, radius_m) = (self.floats(0.0, 2000.0)?, self.floats(0.25, 400.0)?);
        let leanings = self.floats(-1.0, 1.0)?;
        let rule = Rule { form, seed, depth_m, radius_m, porosity, leanings };
        Some(Resource::new(name, class, [red, green, blue], [density, rarity], rule))
    }
}
