# Given to cloudflared in place of this computer's own config.yml, which may publish other services.
{}
