//! The numbers that species and their models go by.

use landloom_recipe::Flora;

const MOST_MODELS: usize = 1024;

/// The species by number. Model `species * variants + variant` is one of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    pub names: Vec<String>,
    pub variants: u32,
}

impl Catalogue {
    pub fn of(flora: &Flora) -> Self {
        let names: Vec<_> =
            landloom_flora::names(flora).take(MOST_MODELS).map(Into::into).collect();
        let variants = flora.variants.clamp(1, (MOST_MODELS / names.len().max(1)) as u32);
        Self { names, variants }
    }

    pub fn is_of(&self, flora: &Flora) -> bool {
        let most = (MOST_MODELS / self.names.len().max(1)) as u32;
        self.variants == flora.variants.clamp(1, most)
            && landloom_flora::names(flora).take(MOST_MODELS).eq(&self.names)
    }

    pub fn place_of(&self, name: &str) -> Option<u16> {
        self.names.iter().position(|known| known == name).map(|place| place as u16)
    }

    pub fn models(&self) -> usize {
        self.names.len() * self.variants as usize
    }
}
