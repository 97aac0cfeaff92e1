//! A scenario as something to change and write out again, for the editor, the generator and the importer.

use ron::{ser::PrettyConfig, value::RawValue};

use super::{
    FORMAT,
    file::{Rules, ScenarioFile, SideFile, UnitFile},
    ground,
};
use crate::{
    model::{Grid, Hex, Kind, Terrain},
    ron_file::{Problems, Reader, Source, tidy},
};

/// The overrides of the tables are kept as they were written.
pub type EditableScenario = ScenarioFile<Option<Box<RawValue>>>;

impl EditableScenario {
    /// Some ground, and two sides with nothing on it.
    pub fn blank(name: &str, rules: Rules, terrain: &Grid<Terrain>) -> Self {
        let side = |id: &str, name: &str| SideFile {
            id: id.to_owned(),
            name: Some(name.to_owned()),
            ..SideFile::default()
        };
        let sides = vec![side("blue", "Blue"), side("red", "Red")];
        let mut blank = Self {
            format: FORMAT,
            name: name.to_owned(),
            rules,
            turns: 8,
            sides,
            ..Self::default()
        };
        blank.set_terrain(terrain);
        blank
    }

    /// Gives each side one unit, at opposite ends of the land, if there is room for two.
    pub fn with_placeholders(mut self) -> Option<Self> {
        let terrain = self.terrain();
        let land = || {
            terrain
                .hexes()
                .filter(|&hex| terrain[hex] != Terrain::Water)
        };
        let ends = land()
            .min()
            .zip(land().max())
            .filter(|(west, east)| west != east)?;
        for (side, at) in self.sides.iter_mut().zip([ends.0, ends.1]) {
            let combat = (self.rules == Rules::Reactive).then_some(4);
            let id = format!("{}1", side.id[..1].to_uppercase());
            side.units.push(UnitFile {
                id,
                kind: Some(Kind::Infantry),
                at,
                combat,
                ..UnitFile::default()
            });
        }
        Some(self)
    }

    /// Reads a file that is well-formed, whatever is wrong with its meaning.
    pub fn read(source: Source) -> Result<Self, Problems> {
        let mut reader = Reader::new(source);
        let file = reader.parse();
        reader.refuse_repeated_keys();
        reader
            .finish(file)
            .map(|(file, _): (Self, _)| file.with_prose(|text, _| tidy::flowed(text)))
    }

    /// `change` is given each long text, and how deep in the file its lines hang.
    fn with_prose(mut self, change: fn(&str, usize) -> String) -> Self {
        let deep = self
            .sides
            .iter_mut()
            .map(|side| &mut side.briefing)
            .chain(self.prompts.iter_mut().map(|prompt| &mut prompt.text));
        let texts = [(&mut self.briefing, 2), (&mut self.history, 2)]
            .into_iter()
            .chain(deep.map(|text| (text, 4)));
        texts.for_each(|(text, depth)| *text = change(text, depth));
        self
    }

    /// Tidy RON with the comments of an earlier text, and whether all of those found a place.
    pub fn written_over(&self, earlier: &str) -> (String, bool) {
        let compact = ron::ser::to_string_pretty(
            &self.clone().with_prose(tidy::wrapped),
            PrettyConfig::new().escape_strings(false).depth_limit(0),
        );
        tidy::tidy(
            &compact.expect("a scenario holds nothing that RON cannot"),
            earlier,
        )
    }

    pub fn text(&self) -> String {
        self.written_over("").0
    }

    /// The rows as a grid. A hex that is missing, or has an unknown letter, is clear.
    pub fn terrain(&self) -> Grid<Terrain> {
        ground::read_rows(&self.map.rows, self.rules)
    }

    pub fn set_terrain(&mut self, terrain: &Grid<Terrain>) {
        let letter = |hex| {
            self.rules
                .letters()
                .iter()
                .find(|&&(_, known)| known == terrain[hex])
                .map_or('.', |&(letter, _)| letter)
        };
        let row = |row| {
            (0..terrain.width())
                .map(|column| letter(Hex::new(column, row)).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        self.map.rows = (0..terrain.height()).map(row).collect();
    }
}
