//! The window's shell: a file of commands for each screen, each a call into the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod agents;
mod backup;
mod chat;
mod demand;
mod figures;
mod home;
mod instance;
mod library;
mod memory;
mod model;
mod orders;
mod outlook;
mod policy;
mod records;
mod searching;
mod shell;
mod team;

use almanac_engine::{Places, log_to_home};
use instance::Launch;
use tauri::{Manager, WindowEvent};
use tauri_plugin_window_state::{AppHandleExt, StateFlags};

fn main() -> tauri::Result<()> {
    almanac_engine::serve_if_asked();
    // Where there is no home, the window's first command says why.
    let home = Places::find(None).inspect(log_to_home).ok().map(|places| places.home);
    let Launch::First(_lock) = home.as_deref().map_or(Launch::First(None), instance::acquire) else { return Ok(()) };
    tauri::Builder::default()
        .setup(move |app| {
            home.inspect(|home| instance::answer_knocks(app.handle().clone(), home));
            Ok(())
        })
        .plugin(tauri_plugin_window_state::Builder::new().build())
        // The plugin saves at a clean exit only, which logging out is not.
        .on_window_event(|window, event| {
            if matches!(event, WindowEvent::Resized(_)) {
                let _ = window.app_handle().save_window_state(StateFlags::all());
            }
        })
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .manage(shell::Shell::opening())
        .invoke_handler(tauri::generate_handler![
            home::overview,
            home::choose_planner,
            home::load_sample,
            home::remove_sample,
            home::catch_up,
            home::warm_up,
            home::doctor,
            home::stop,
            home::reopen,
            backup::back_up,
            backup::restore,
            backup::latest_backup,
            backup::export_planner,
            backup::erase_planner,
            searching::compare_modes,
            searching::search_models,
            searching::checking_model,
            searching::fetch_checking_model,
            searching::choose_search_model,
            team::team_choice,
            team::test_team,
            team::set_up_team,
            team::join_team,
            team::leave_team,
            team::local_planners,
            team::copy_workspace,
            team::existing_tables,
            team::import_existing,
            chat::ask,
            chat::tool_labels,
            chat::threads,
            chat::turns,
            chat::rename_thread,
            chat::remove_thread,
            chat::restore_thread,
            chat::open_citation,
            library::import,
            library::dismiss_import,
            library::browse,
            library::facets,
            library::search,
            library::document,
            library::related,
            library::remove_document,
            library::restore_document,
            library::removed_documents,
            library::open_link,
            library::original,
            library::reference,
            library::edit_paper,
            library::write_note,
            library::marks,
            library::marks_on,
            library::set_mark,
            library::export_thread,
            library::watched_folders,
            library::watch_folder,
            library::unwatch_folder,
            library::scan_folders,
            library::search_arxiv,
            library::add_from_arxiv,
            memory::memory_book,
            memory::drafted_memories,
            memory::preview_memory,
            memory::habit_offers,
            memory::ask_model_about_memory,
            memory::set_readings_looked_at,
            memory::memory_history,
            memory::add_memory,
            memory::edit_memory,
            memory::remove_memory,
            memory::restore_memory,
            memory::undo_memory_change,
            memory::answer_proposal,
            memory::accept_proposal_as,
            model::connection,
            model::presets,
            model::connect,
            model::disconnect,
            model::models,
            model::test_model,
            model::find_local_servers,
            model::stays_local,
            agents::agent_setup,
            agents::save_agent,
            agents::reset_agent,
            agents::try_agent,
            agents::save_tool,
            agents::remove_tool,
            agents::mcp_command,
            policy::policy_versions,
            policy::set_policy,
            policy::read_policy,
            policy::policy_effects,
            policy::propose_rules,
            policy::scope_names,
            policy::correct_rules,
            demand::demand,
            demand::item,
            demand::item_rows,
            demand::set_overrides,
            demand::preview_table,
            demand::import_table,
            demand::data_imports,
            demand::set_import_undone,
            demand::source_tables,
            demand::preview_source,
            demand::import_source,
            demand::linked_tables,
            demand::refresh_tables,
            demand::unlink_table,
            records::items,
            records::suppliers,
            records::edit_items,
            records::edit_suppliers,
            records::restore_edits,
            records::set_currency,
            orders::working_draft,
            orders::keep_working_draft,
            orders::order_page,
            orders::export_order,
            orders::save_draft,
            orders::buys,
            orders::set_buy_placed,
            orders::lost_sales,
            orders::set_lost_sales,
            orders::settle_lines,
            orders::supplier_orders,
            orders::buy_lines,
            orders::export_purchase_order,
            orders::receive_buy,
            orders::undo_receipt,
            orders::set_buy_cancelled,
            orders::delete_buy,
            figures::run_query,
            figures::chip_choices,
            figures::query_rows,
            figures::export_table,
            figures::pins,
            figures::pin,
            figures::unpin,
            figures::restore_pin,
            figures::complete,
            figures::undo_change,
            outlook::attention,
            outlook::replay,
            outlook::events,
            outlook::save_event,
            outlook::remove_event,
        ])
        .run(tauri::generate_context!())
}
