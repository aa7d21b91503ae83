//! A Tauri window with nothing in it, for the benchmark of launch time and idle memory.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut context: tauri::Context = tauri::generate_context!();
    for window in &mut context.config_mut().app.windows {
        window.url = tauri::WebviewUrl::CustomProtocol("about:blank".parse()?);
    }
    Ok(tauri::Builder::default().run(context)?)
}
