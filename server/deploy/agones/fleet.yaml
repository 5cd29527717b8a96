# Warm servers, each for one group of players. Set the image to where you pushed yours.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: seeker
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 28000
          protocol: UDP
      # The server reports every 2 s. The margin covers the loading of a large map.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "28080"
        spec:
          containers:
            - name: seeker-server
              image: seeker-server:0.2.0
              args: ["--http", "0.0.0.0:28080", "--bots", "4"]
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: state, mountPath: /var/lib/seeker}
          volumes:
            - {name: state, emptyDir: {}}
