//! The planners of a home, and the home at a glance.

use almanac_domain::{Collection, Filter, Overview, Profile, Result, Shelf, UserId};
use almanac_embed::MODEL_NAME;
use almanac_store::{Records, Setting};

use crate::{Desk, Engine};

impl Engine {
    /// The planner of this name, created if there is none.
    pub fn open_profile(&self, name: &str) -> Result<Desk> {
        let profile = Profile { id: UserId::parse(name)?, name: name.trim().to_owned(), sample: false };
        if !self.profiles()?.iter().any(|known| known.id == profile.id) {
            self.store.write(|records| records.add_profile(&profile))?;
        }
        Ok(self.desk(profile.id))
    }

    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.store.read(|records| records.profiles())
    }

    /// Makes the window open as this planner from now on. The command line is not affected.
    pub fn choose_window_planner(&self, name: &str) -> Result<UserId> {
        let planner = self.open_profile(name)?.planner;
        self.store.write(|records| records.set_setting(Setting::WindowPlanner, &planner)).map(|()| planner)
    }

    pub fn window_planner(&self) -> Result<Option<UserId>> {
        self.store.read(|records| records.setting(Setting::WindowPlanner))
    }

    /// As `planner` sees it, if there is such a planner.
    pub fn overview(&self, planner: Option<&UserId>) -> Result<Overview> {
        let planner = self.profiles()?.into_iter().find(|profile| Some(&profile.id) == planner);
        let id = planner.as_ref().map(|profile| profile.id.clone()).unwrap_or_default();
        self.store.read(|records| {
            let count = |collection| records.count_documents(&Shelf::new(collection, &id), &Filter::default());
            Ok(Overview {
                home: self.places.home.display().to_string(),
                planner,
                profiles: records.profiles()?,
                sample_loaded: records.setting::<bool>(Setting::SampleLoaded)?.is_some(),
                papers: count(Collection::Papers)?,
                notes: count(Collection::Notes)?,
                has_demand: records.data_imports()?.iter().any(|import| !import.undone),
                model_ready: almanac_embed::STANDARD.is_present(&self.places.model),
                passages_to_embed: records.count_unembedded(MODEL_NAME, None)?,
                unfinished_import: records.setting(Setting::UnfinishedImport(&id))?,
            })
        })
    }
}

impl Desk {
    /// A write of the planner's own data. It creates the profile, so that what was written can be found again.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Records) -> Result<T>) -> Result<T> {
        self.store().write(|records| {
            records.add_profile(&Profile {
                id: self.planner.clone(),
                name: self.planner.to_string(),
                sample: false,
            })?;
            work(records)
        })
    }
}
