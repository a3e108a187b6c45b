-- For wrk: asks for a new seed each time, and sums the run up in one line. Its argument follows the seed.
local suffix, seed = nil, 0

function init(arguments) suffix = arguments[1] end

function request()
  seed = seed + 1
  return wrk.format("GET", "/" .. seed .. suffix)
end

function done(summary, latency)
  local errors, seconds = summary.errors, summary.duration / 1e6
  print(string.format("%.0f pictures a second, with a 99th percentile of %.0f ms; %d refused and %d lost",
    (summary.requests - errors.status) / seconds, latency:percentile(99) / 1000, errors.status,
    errors.connect + errors.read + errors.write + errors.timeout))
end
