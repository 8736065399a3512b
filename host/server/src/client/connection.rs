//! The HTTP connection to a ladder on another machine.

use std::{env, io, net::IpAddr, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use bout::Observer;
use bout_core::text;
use serde_json::Value;
use ureq::{
    Agent, Body, Proxy,
    http::{Response, Uri},
    tls::{PemItem, RootCerts, TlsConfig, parse_pem},
};

pub(super) struct Connection {
    /// Without a closing slash.
    pub url: String,
    pub agent: Agent,
    /// The variable that named the proxy in use. Its value may hold a password.
    proxy_variable: Option<&'static str>,
}

impl Connection {
    pub fn new(typed: &str, ca_file: Option<&Path>, observer: &dyn Observer) -> Result<Self> {
        let typed = typed.trim().trim_end_matches('/');
        let url = if typed.contains("://") { typed.into() } else { format!("http://{typed}") };
        let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let uri =
            uri.with_context(|| format!("{typed:?} is not an address; give --server one like http://127.0.0.1:8080"))?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        if !is_local && uri.scheme_str() == Some("http") {
            observer.warning("this address is not https, so the token and the bot are sent unencrypted");
        }

        let tls = tls(ca_file.map_or(Ok(RootCerts::WebPki), authorities)?);
        // A redirect could lead the token elsewhere.
        let config = Agent::config_builder().tls_config(tls).http_status_as_error(false).max_redirects(0);
        let config =
            config.timeout_connect(Some(Duration::from_secs(30))).timeout_await_100(Some(Duration::from_secs(5)));
        // A full queue of slow bots can take a good part of this.
        let config = config.timeout_global(Some(Duration::from_secs(3600)));
        // The ladder closes a connection that idles, as one would while the bot is built.
        let config = config.max_idle_connections(0).user_agent(concat!("bout/", env!("CARGO_PKG_VERSION")));
        let (proxy_variable, proxy) = if is_local { None } else { proxy_for(&uri)? }.unzip();
        Ok(Self { url, agent: config.proxy(proxy).build().into(), proxy_variable })
    }

    /// An answer's status and JSON.
    pub fn json(&self, sent: Result<Response<Body>, ureq::Error>) -> Result<(u16, Value)> {
        let unanswered = |error| {
            let next = match is_untrusted(&error) {
                true => "check the address; if the organiser has a certificate authority of their own, give --ca-file",
                false => "check the address, and submit again; the same bot is never entered twice",
            };
            anyhow!("{} did not answer ({error}); {next}", self.route())
        };
        let mut response = sent.map_err(unanswered)?;
        let (status, body) = (response.status(), response.body_mut().with_config().limit(256 << 20).read_to_vec());
        if let Some(target) = response.headers().get("location").filter(|_| status.is_redirection()) {
            bail!("{} redirects to {target:?}; if that is the ladder, give its address to --server", self.url);
        }
        let json = serde_json::from_slice(&body.map_err(unanswered)?);
        Ok((status.as_u16(), json.map_err(|_| self.not_a_ladder().context(format!("the answer is {status}")))?))
    }

    pub fn not_a_ladder(&self) -> anyhow::Error {
        anyhow!("{} does not answer like a bout ladder; check --server, or try again later", self.route())
    }

    fn route(&self) -> String {
        match self.proxy_variable {
            Some(variable) => format!("{}, through the proxy in {variable},", self.url),
            None => self.url.clone(),
        }
    }
}

/// The proxy that the environment names for this address's scheme, unless `NO_PROXY` has its host.
fn proxy_for(uri: &Uri) -> Result<Option<(&'static str, Proxy)>> {
    let own =
        if uri.scheme_str() == Some("https") { ["https_proxy", "HTTPS_PROXY"] } else { ["http_proxy", "HTTP_PROXY"] };
    let mut variables = own.into_iter().chain(["all_proxy", "ALL_PROXY"]);
    let named = variables.find_map(|name| Some((name, env::var(name).ok().filter(|value| !value.is_empty())?)));
    let is_exempt = Proxy::try_from_env().is_some_and(|any| any.is_no_proxy(uri));
    let Some((name, value)) = named.filter(|_| !is_exempt) else { return Ok(None) };
    let proxy = Proxy::new(&value).map_err(|_| anyhow!("{name} is not a proxy's address; correct it, or unset it"))?;
    Ok(Some((name, proxy)))
}

fn authorities(file: &Path) -> Result<RootCerts> {
    let bytes = bout::files::read(file)?;
    let pem = text::decode(&bytes).unwrap_or_default();
    let certificates = parse_pem(pem.as_bytes()).map_while(Result::ok).filter_map(|item| match item {
        PemItem::Certificate(certificate) => Some(certificate),
        _ => None,
    });
    match certificates.collect::<Vec<_>>().as_slice() {
        [] => {
            bail!("{} contains no certificate; give --ca-file a PEM file, with BEGIN CERTIFICATE in it", file.display())
        }
        found => Ok(RootCerts::new_with_certs(found)),
    }
}

/// The file at a web address, of at most 64 MiB.
pub fn download(url: &str) -> io::Result<Vec<u8>> {
    let config = Agent::config_builder().tls_config(tls(RootCerts::WebPki));
    let config = config.timeout_connect(Some(Duration::from_secs(30))).timeout_global(Some(Duration::from_secs(900)));
    let response = Agent::from(config.build()).get(url).call();
    response.and_then(|it| it.into_body().with_config().limit(64 << 20).read_to_vec()).map_err(ureq::Error::into_io)
}

fn tls(roots: RootCerts) -> TlsConfig {
    #[expect(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and the other provider is a far heavier build"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build()
}

fn is_untrusted(error: &ureq::Error) -> bool {
    let ureq::Error::Io(error) = error else { return false };
    matches!(error.get_ref().and_then(|cause| cause.downcast_ref()), Some(rustls::Error::InvalidCertificate(_)))
}
