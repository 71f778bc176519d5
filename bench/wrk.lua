-- Posts one query with each line of a file in turn as its only variable, and ends with a line of JSON that counts the answers.
local threads, values, at = {}, {}, 0
failed = 0

function setup(thread) threads[#threads + 1] = thread end

function init(args)
  wrk.method = "POST"
  wrk.headers["Content-Type"] = "application/json"
  wrk.headers["Authorization"] = "Bearer " .. args[3]
  before = '{"query":' .. args[2] .. ',"variables":{"' .. args[2]:match("%$(%a+)") .. '":"'
  for value in io.lines(args[1]) do values[#values + 1] = value end
end

function request()
  at = at % #values + 1
  return wrk.format(nil, nil, nil, before .. values[at] .. '"}}')
end

function response(status, _, body)
  if status ~= 200 or not body:find('^{"data":{"%a+":{') then failed = failed + 1 end
end

function done(summary)
  local errors = summary.errors
  io.write(string.format('{"requests":%d,"seconds":%f,"failed":%d}', summary.requests, summary.duration / 1e6,
    threads[1]:get("failed") + errors.connect + errors.read + errors.write + errors.timeout))
end
